mod list;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use crds_schema::names_kind;
use toml_edit::{Array, DocumentMut, Item, Table, Value};

use crate::name::is_word;
use crate::{FamilyName, Glob, Invalid, Pin, Source, toml};

/// One table of `crds.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Family {
    /// The SPDX expression that the files are under, where someone recorded it.
    pub license: Option<String>,
    /// Where its CRDs come from.
    pub sources: Vec<Source>,
    /// The kinds to take from them, each as `KIND` or `KIND.GROUP`, or `None` for all.
    pub kinds: Option<Vec<String>>,
    /// What to leave out of the sources that are folders.
    pub exclude: Vec<Glob>,
}

impl Family {
    fn from_item(item: &Item) -> Result<Self, Invalid> {
        let table = item.as_table_like().ok_or_else(|| Invalid::new("it must be a table with `sources`"))?;
        toml::only_keys(table, &["license", "sources", "kinds", "exclude"])?;
        let license = table.contains_key("license").then(|| toml::string(table, "license")).transpose()?;
        let kinds = table.contains_key("kinds").then(|| toml::strings(table, "kinds")).transpose()?;
        let exclude = if table.contains_key("exclude") { toml::strings(table, "exclude")? } else { Vec::new() };
        let glob = |pattern: &str| pattern.parse().map_err(|error: Invalid| error.within("`exclude`".to_owned()));
        Ok(Self {
            exclude: exclude.into_iter().map(glob).collect::<Result<_, _>>()?,
            kinds: kinds.map(|kinds| kinds.into_iter().map(Into::into).collect()),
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
        let origin = |source: &Source| match source {
            Source::GitHub(path) => format!("github:{}@{}", path.repository(), path.reference()),
            other => other.describe(),
        };
        let mut seen = BTreeSet::new();
        self.sources.iter().map(origin).filter(|origin| seen.insert(origin.clone())).collect()
    }

    pub(crate) fn wants(&self, (group, kind): (&str, &str)) -> bool {
        self.kinds.as_ref().is_none_or(|names| names.iter().any(|name| names_kind(name, group, kind)))
    }

    /// Makes any `kinds` name each of `pins`, and nothing twice.
    pub(crate) fn want_all_of(&mut self, pins: &[&Pin]) {
        let unwanted = pins.iter().filter(|pin| !self.wants(pin.defines.key()));
        let more: Vec<_> = unwanted.map(|pin| pin.defines.to_string()).collect();
        if let Some(kinds) = &mut self.kinds {
            let mut seen = BTreeSet::new();
            kinds.retain(|name| seen.insert(name.clone()));
            kinds.extend(more);
        }
    }
}

/// The contents of `crds.toml`. People edit it too, so it keeps their comments and layout.
#[derive(Clone, Default)]
pub struct Manifest {
    document: DocumentMut,
    families: BTreeMap<FamilyName, Family>,
    has_crlf: bool,
}

impl Manifest {
    /// The file's name in its folder.
    pub const FILE: &str = "crds.toml";

    /// Every family, by name.
    pub fn families(&self) -> &BTreeMap<FamilyName, Family> {
        &self.families
    }

    pub(crate) fn set(&mut self, name: &FamilyName, family: Family) {
        if !self.document.contains_key(name.as_str()) {
            let table = self.new_table();
            self.document.insert(name.as_str(), Item::Table(table));
        }
        let before = self.families.get(name).cloned().unwrap_or_default();
        let table = self.document[name.as_str()].as_table_like_mut().expect("every family is a table");
        if let Some(license) = family.license.as_ref().filter(|_| family.license != before.license) {
            let value = table.entry("license").or_insert(toml_edit::value("")).as_value_mut().expect("it is a string");
            let comments = value.decor().clone();
            *value = license.into();
            *value.decor_mut() = comments;
        }
        let mut rewrite = |key: &str, blank: Array, old: &[String], new: &[String]| {
            let list = table.entry(key).or_insert(Item::Value(Value::Array(blank)));
            list::rewrite(list.as_array_mut().expect("it is a list"), old, new);
        };
        let spelled = |family: &Family| Vec::from_iter(family.sources.iter().map(Source::to_string));
        rewrite("sources", one_entry_a_line(), &spelled(&before), &spelled(&family));
        if family.exclude != before.exclude {
            let [old, new] =
                [&before, &family].map(|it| Vec::from_iter(it.exclude.iter().map(|glob| glob.as_str().to_owned())));
            rewrite("exclude", Array::new(), &old, &new);
        }
        match &family.kinds {
            Some(kinds) => rewrite("kinds", Array::new(), &before.kinds.unwrap_or_default(), kinds),
            None => drop(table.remove("kinds")),
        }
        self.families.insert(name.clone(), family);
    }

    /// It goes below the comments at the end of the file, which would otherwise move below it.
    fn new_table(&mut self) -> Table {
        let mut table = Table::new();
        let comments = self.document.trailing().as_str().unwrap_or_default().trim_end();
        if !comments.is_empty() {
            table.decor_mut().set_prefix(format!("{comments}\n\n"));
            self.document.set_trailing("");
        }
        table
    }

    /// Comments that an empty line parts from the family are not about it alone, and stay.
    pub(crate) fn remove(&mut self, name: &FamilyName) {
        self.families.remove(name);
        let Some(Item::Table(removed)) = self.document.remove(name.as_str()) else { return };
        let above = |table: &Table| table.decor().prefix().and_then(|it| it.as_str()).unwrap_or("\n").to_owned();
        let above_removed = above(&removed);
        let Some((comments, _)) = above_removed.rsplit_once("\n\n") else { return };
        let tables = self.document.iter_mut().filter_map(|(_, item)| item.as_table_mut());
        match tables.filter(|table| table.position() > removed.position()).min_by_key(|table| table.position()) {
            Some(next) => {
                let prefix = format!("{comments}\n\n{}", above(next).trim_start());
                next.decor_mut().set_prefix(prefix);
            }
            None => {
                let trailing = format!("{comments}\n{}", self.document.trailing().as_str().unwrap_or_default());
                self.document.set_trailing(trailing);
            }
        }
    }
}

fn one_entry_a_line() -> Array {
    let mut list = Array::new();
    list.set_trailing("\n");
    list.set_trailing_comma(true);
    list
}

impl FromStr for Manifest {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let document = toml::parse(&text.replace("\r\n", "\n"))?;
        let mut families = BTreeMap::new();
        for (name, item) in document.iter() {
            let within = |error: Invalid| error.within(format!("[{}]", name.escape_debug()));
            families.insert(name.parse().map_err(within)?, Family::from_item(item).map_err(within)?);
        }
        Ok(Self { document, families, has_crlf: text.contains("\r\n") })
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.document.to_string();
        f.write_str(&if self.has_crlf { text.replace('\n', "\r\n") } else { text })
    }
}
