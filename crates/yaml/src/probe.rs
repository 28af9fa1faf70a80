//! Asks the parser which `&`, `*` and `!` of a document are syntax, and which are only text.
//!
//! The parser shows neither anchors nor most tags. So a copy of the document gets a numbered mark
//! after each of those characters, and after each `#`. A mark that comes back in a string was text.

use std::fmt::{self, Write};

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

/// It must be fit for the name of an anchor, and be in no real document.
const MARK: &str = "Zq7crdsMark9xK";

/// The characters that may start an anchor, an alias, a tag or a comment.
pub(crate) const SIGILS: [char; 4] = ['&', '*', '!', '#'];

/// What one of the [`SIGILS`] turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Text,
    ScalarTag,
    CollectionTag,
    /// An anchor, an alias, the start of a comment, or a part of one.
    Unseen,
}

pub(crate) struct Probe {
    /// The offset of each sigil, in order, with its role.
    pub sigils: Vec<(usize, Role)>,
    /// How many values are written out before the end or the error.
    pub values: usize,
    pub error: Option<serde_yaml::Error>,
}

impl Probe {
    pub fn of(text: &str) -> Self {
        let mut probe = Self { sigils: Vec::new(), values: 0, error: None };
        let (mut marked, mut copied) = (String::with_capacity(text.len()), 0);
        for (at, sigil) in text.match_indices(SIGILS) {
            // An alias becomes the anchor of an empty value, and every tag a local one, which the parser shows.
            let (length, before, after) = match sigil {
                "!" if text[at..].starts_with("!<") => (2, "!<!", '.'),
                "!" => (1, "!", '.'),
                "#" => (1, "#", '_'),
                _ => (1, "&", '_'),
            };
            let _ = write!(marked, "{}{before}{MARK}{}{after}", &text[copied..at], probe.sigils.len());
            probe.sigils.push((at, Role::Unseen));
            copied = at + length;
        }
        marked.push_str(&text[copied..]);
        probe.error = probe.deserialize(serde_yaml::Deserializer::from_str(&marked)).err();
        probe
    }

    /// Gives the first mark in `text` a role. Any others are text.
    fn record(&mut self, text: &str, mut role: Role) {
        for rest in text.split(MARK).skip(1) {
            let number = rest.split(['.', '_']).next().and_then(|digits| digits.parse::<usize>().ok());
            if let Some(sigil) = number.and_then(|number| self.sigils.get_mut(number)) {
                sigil.1 = std::mem::replace(&mut role, Role::Text);
            }
        }
    }
}

/// Each value answers with the role that a tag on it has.
impl<'de> DeserializeSeed<'de> for &mut Probe {
    type Value = Role;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Role, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Probe {
    type Value = Role;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    visit_other_scalars!(Role::ScalarTag);

    fn visit_str<E>(self, text: &str) -> Result<Role, E> {
        self.record(text, Role::Text);
        Ok(Role::ScalarTag)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Role, A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {
            self.values += 1;
        }
        Ok(Role::CollectionTag)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Role, A::Error> {
        while entries.next_key_seed(&mut *self)?.is_some() {
            self.values += 1;
            entries.next_value_seed(&mut *self)?;
        }
        Ok(Role::CollectionTag)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Role, A::Error> {
        let (tag, value) = tagged.variant::<String>()?;
        let role = value.newtype_variant_seed(&mut *self)?;
        self.record(&tag, role);
        Ok(role)
    }
}
