use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Visitor};

/// Reads the keys of one map, and holds the latest.
pub(super) struct Key<'de> {
    members: &'static [&'static str],
    /// Just past the last member found, where the next search starts: the server sorts keys as the table does.
    next: usize,
    is_member: bool,
    /// `None` if the format could not lend it, and it is in `copied`.
    borrowed: Option<&'de str>,
    copied: String,
}

impl Key<'_> {
    #[inline]
    pub fn among(members: &'static [&'static str]) -> Self {
        Self { members, next: 0, is_member: false, borrowed: None, copied: String::new() }
    }

    #[inline]
    pub fn name(&self) -> &str {
        self.borrowed.unwrap_or(&self.copied)
    }

    /// Its place among the members, if it is one.
    #[inline]
    pub fn index(&self) -> Option<usize> {
        self.is_member.then(|| self.next - 1)
    }

    #[inline]
    fn look_up(&mut self, key: &str) {
        let (earlier, later) = self.members.split_at(self.next);
        let position = |members: &[&str]| members.iter().position(|member| is_same(member, key));
        let found = position(later).map(|index| self.next + index).or_else(|| position(earlier));
        self.is_member = found.is_some();
        self.next = found.map_or(self.next, |index| index + 1);
    }
}

/// `==`, without a call of `memcmp` for keys of a usual length.
#[inline]
fn is_same(one: &str, other: &str) -> bool {
    fn same_ends<const N: usize>(one: &[u8], other: &[u8]) -> bool {
        one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
    }

    let (one, other) = (one.as_bytes(), other.as_bytes());
    one.len() == other.len()
        && match one.len() {
            4..8 => same_ends::<4>(one, other),
            8..=16 => same_ends::<8>(one, other),
            _ => one == other,
        }
}

impl<'de> DeserializeSeed<'de> for &mut Key<'de> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for &mut Key<'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string as a key")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<(), E> {
        self.look_up(key);
        self.borrowed = Some(key);
        Ok(())
    }

    fn visit_str<E>(self, key: &str) -> Result<(), E> {
        self.look_up(key);
        self.borrowed = self.index().map(|index| self.members[index]);
        if self.borrowed.is_none() {
            key.clone_into(&mut self.copied);
        }
        Ok(())
    }
}
