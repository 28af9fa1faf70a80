use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use toml_edit::{Array, DocumentMut, Item, value};

use crate::name::is_word;
use crate::{FamilyName, Invalid, Source, toml};

/// One table of `crds.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Family {
    /// The SPDX expression that the files are under, where someone recorded it.
    pub license: Option<String>,
    /// Where its CRDs come from.
    pub sources: Vec<Source>,
}

impl Family {
    fn from_item(item: &Item) -> Result<Self, Invalid> {
        let table = item.as_table_like().ok_or_else(|| Invalid::new("it must be a table with `sources`"))?;
        toml::only_keys(table, &["license", "sources"])?;
        let license = table.contains_key("license").then(|| toml::string(table, "license")).transpose()?;
        Ok(Self {
            license: license.map(Self::checked_license).transpose()?,
            sources: toml::strings(table, "sources")?.into_iter().map(str::parse).collect::<Result<_, _>>()?,
        })
    }

    /// The text, if it has only the characters of an SPDX expression.
    pub fn checked_license(text: &str) -> Result<String, Invalid> {
        is_word(text.trim_start_matches('('), " .-+():", 200)
            .then(|| text.into())
            .ok_or_else(|| Invalid::new("a licence is an SPDX expression, such as Apache-2.0"))
    }

    /// Where the sources are, with the files of one repository and ref named once.
    pub fn origins(&self) -> Vec<String> {
        let mut origins = Vec::new();
        for source in &self.sources {
            let origin = match source {
                Source::GitHub(file) => format!("github:{}@{}", file.repository(), file.reference()),
                other => other.describe(),
            };
            if !origins.contains(&origin) {
                origins.push(origin);
            }
        }
        origins
    }
}

/// The contents of `crds.toml`. People edit it too, so it keeps their comments and layout.
#[derive(Clone, Default)]
pub struct Manifest {
    document: DocumentMut,
    families: BTreeMap<FamilyName, Family>,
}

impl Manifest {
    /// The file's name in its folder.
    pub const FILE: &str = "crds.toml";

    /// Every family, by name.
    pub fn families(&self) -> &BTreeMap<FamilyName, Family> {
        &self.families
    }

    pub(crate) fn set(&mut self, name: &FamilyName, family: Family) {
        let before = self.families.get(name).cloned().unwrap_or_default();
        let table = self.document.entry(name.as_str()).or_insert_with(toml_edit::table);
        if let Some(license) = &family.license
            && family.license != before.license
        {
            table["license"] = value(license);
        }
        if family.sources != before.sources {
            table["sources"] =
                value(rewritten(table.get("sources").and_then(Item::as_array), &before.sources, &family.sources));
        }
        self.families.insert(name.clone(), family);
    }

    pub(crate) fn remove(&mut self, name: &FamilyName) {
        self.document.remove(name.as_str());
        self.families.remove(name);
    }
}

/// A list of `sources`, one a line, with the comments that `array` had above the same files.
fn rewritten(array: Option<&Array>, before: &[Source], sources: &[Source]) -> Array {
    let same_file = |old: &Source, new: &Source| match (old, new) {
        (Source::GitHub(old), Source::GitHub(new)) => old.at(new.reference()).as_ref() == Ok(new),
        _ => old == new,
    };
    let mut list = Array::new();
    for source in sources {
        let old = before.iter().zip(array.into_iter().flatten()).find(|(old, _)| same_file(old, source));
        let above = old.and_then(|(_, entry)| entry.decor().prefix()?.as_str());
        let above = above.filter(|text| text.contains('#')).unwrap_or("\n    ");
        list.push_formatted(toml_edit::Value::from(source.to_string()).decorated(above, ""));
    }
    let below = array.and_then(|array| array.trailing().as_str());
    list.set_trailing(below.filter(|text| text.contains('#')).unwrap_or("\n"));
    list.set_trailing_comma(true);
    list
}

impl FromStr for Manifest {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let document = toml::parse(text)?;
        let mut families = BTreeMap::new();
        for (name, item) in document.iter() {
            let within = |error: Invalid| error.within(format!("[{}]", name.escape_debug()));
            families.insert(name.parse().map_err(within)?, Family::from_item(item).map_err(within)?);
        }
        Ok(Self { document, families })
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}
