use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, value};

use crate::{Digest, FamilyName, Invalid, PinPath, PinnedKind, Source, toml};

/// Format 2 adds sources whose credentials are withheld, which a reader of format 1 would fetch without them. Format 3
/// marks a folder whose manifest has `exclude`. A lock is written in the oldest format that it fits.
const NEWEST_FORMAT: i64 = 3;

/// One pinned file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// Where it lies.
    pub path: PinPath,
    /// Where it came from.
    pub source: Source,
    /// The digest of the file, which for a bundle is only a part of the source.
    pub sha256: Digest,
    /// What it defines.
    pub defines: PinnedKind,
}

impl Pin {
    fn from_table(table: &Table) -> Result<Self, Invalid> {
        toml::only_keys(table, &["path", "source", "sha256", "group", "kind", "versions"])?;
        Ok(Self {
            path: toml::parsed(table, "path")?,
            source: toml::parsed(table, "source")?,
            sha256: toml::parsed(table, "sha256")?,
            defines: PinnedKind::new(
                toml::string(table, "group")?,
                toml::string(table, "kind")?,
                toml::strings(table, "versions")?,
            )?,
        })
    }

    fn to_table(&self) -> Table {
        Table::from_iter([
            ("path", value(self.path.to_string())),
            ("source", value(self.source.to_string())),
            ("sha256", value(self.sha256.to_string())),
            ("group", value(self.defines.group())),
            ("kind", value(self.defines.kind())),
            ("versions", value(Array::from_iter(self.defines.versions()))),
        ])
    }
}

/// The contents of `crds.lock`. Parsing and printing are pure functions of text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    pins: BTreeMap<PinPath, Pin>,
    pub(crate) has_exclusions: bool,
}

impl Lock {
    /// The file's name in its folder.
    pub const FILE: &str = crds_schema::LOCK_FILE;

    /// Every pin, in order of path.
    pub fn pins(&self) -> impl Iterator<Item = &Pin> {
        self.pins.values()
    }

    /// The pins of one family, in order of path.
    pub fn family<'l>(&'l self, name: &FamilyName) -> Vec<&'l Pin> {
        self.pins().filter(|pin| pin.path.family() == name).collect()
    }

    pub(crate) fn get(&self, path: &PinPath) -> Option<&Pin> {
        self.pins.get(path)
    }

    pub(crate) fn insert(&mut self, pin: Pin) {
        self.pins.insert(pin.path.clone(), pin);
    }

    pub(crate) fn remove(&mut self, path: &PinPath) {
        self.pins.remove(path);
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&Pin) -> bool) {
        self.pins.retain(|_, pin| keep(pin));
    }
}

impl FromStr for Lock {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let document = toml::parse(text)?;
        let format = document.get("format").and_then(Item::as_integer);
        match format {
            Some(1..=NEWEST_FORMAT) => {}
            Some(other) => {
                return Err(Invalid::new(format!(
                    "it has format {other}, and this release reads up to format {NEWEST_FORMAT}; upgrade cargo-crds"
                )));
            }
            None => return Err(Invalid::new("it has no `format` number; restore it from version control")),
        }
        toml::only_keys(document.as_table(), &["format", "file"])?;
        let mut pins = BTreeMap::new();
        if let Some(files) = document.get("file") {
            let files = files.as_array_of_tables().ok_or_else(|| Invalid::new("`file` must be [[file]] tables"))?;
            for (table, number) in files.iter().zip(1..) {
                let pin = Pin::from_table(table).map_err(|error| error.within(format!("[[file]] number {number}")))?;
                if let Some(earlier) = pins.insert(pin.path.clone(), pin) {
                    return Err(Invalid::new(format!("{} is listed twice", earlier.path)));
                }
            }
        }
        Ok(Self { pins, has_exclusions: format == Some(3) })
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut document = DocumentMut::new();
        document["format"] = value(match self.pins().any(|pin| pin.source.has_credentials()) {
            _ if self.has_exclusions => 3,
            true => 2,
            false => 1,
        });
        document["file"] = Item::ArrayOfTables(ArrayOfTables::from_iter(self.pins().map(Pin::to_table)));
        write!(f, "# Written by `cargo crds`. Commit it, and do not edit it.\n{document}")
    }
}
