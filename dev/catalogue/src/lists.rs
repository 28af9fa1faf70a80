//! The committed files that repeat what the pins say, because Cargo or a reader needs it before any build.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use crds_pins::{Family, FamilyName, Folder, catalogue};
use toml_edit::{Array, DocumentMut, Item, Value, value};

use crate::PINS;

/// A file, below the root, and the text that it should have.
pub struct List {
    pub path: &'static str,
    pub text: String,
}

type Rewrite = fn(&str, &Folder) -> Result<String>;

pub const FILES: [(&str, Rewrite); 4] = [
    ("crds-types/Cargo.toml", types_manifest),
    ("crds-types-copyleft/Cargo.toml", copyleft_manifest),
    ("crds-types-copyleft/files.txt", copyleft_files),
    ("docs/catalogue.md", manual),
];

/// Names that `crds-types` or Cargo uses for something else.
const TAKEN: [&str; 5] = ["crds", "default", "download", "full", "prelude"];

/// The files that do not agree with the pins.
pub fn stale(root: &Path) -> Result<Vec<List>> {
    let folder = Folder::open(&root.join(PINS))?;
    for (name, family) in folder.manifest().families() {
        ensure!(
            syn::parse_str::<syn::Ident>(name.as_str()).is_ok() && !TAKEN.contains(&name.as_str()),
            "`{name}` cannot name a module and a feature; run `cargo pins remove {name}`, and add it under another name"
        );
        ensure!(family.license.is_some(), "`{name}` has no licence; run `cargo pins add` again with `--license SPDX`");
    }
    let mut lists = Vec::new();
    for (path, rewrite) in FILES {
        let old = fs::read_to_string(root.join(path)).context(path)?.replace("\r\n", "\n");
        let text = rewrite(&old, &folder).context(path)?;
        lists.extend((text != old).then_some(List { path, text }));
    }
    Ok(lists)
}

fn types_manifest(old: &str, folder: &Folder) -> Result<String> {
    let mut manifest = with_files(old, &["/build"], families(folder, false))?;
    let features = manifest["features"].as_table_mut().context("it has no table of features")?;
    let families = folder.manifest().families();
    // No family has a hyphen in its name.
    features.retain(|name, _| ["default", "download"].contains(&name) || name.contains('-'));
    features["full"] = one_a_line(families.keys().map(FamilyName::to_string));
    for (name, family) in families {
        let needs = catalogue::is_copyleft(family).then_some("dep:crds-types-copyleft");
        features[name.as_str()] = value(Array::from_iter(needs));
    }
    Ok(manifest.to_string())
}

fn copyleft_manifest(old: &str, folder: &Folder) -> Result<String> {
    Ok(with_files(old, &["/build.rs", "/files.txt"], families(folder, true))?.to_string())
}

fn copyleft_files(_: &str, folder: &Folder) -> Result<String> {
    let pins = families(folder, true).into_iter().flat_map(|(name, _)| folder.lock().family(name));
    Ok(pins.map(|pin| format!("{}\n", pin.path)).collect())
}

fn manual(old: &str, folder: &Folder) -> Result<String> {
    const HEADING: &str = "\n## Families\n";

    let (text, _) = old.split_once(HEADING).context("it does not end with the families")?;
    let names = Vec::from_iter(folder.manifest().families().keys().map(|name| format!("`{name}`")));
    let lines = Vec::from_iter(names.chunks(6).map(|line| line.join(", ")));
    Ok(format!("{text}{HEADING}\n{}.\n", lines.join(",\n")))
}

fn families(folder: &Folder, are_copyleft: bool) -> Vec<(&FamilyName, &Family)> {
    folder.manifest().families().iter().filter(|(_, family)| catalogue::is_copyleft(family) == are_copyleft).collect()
}

/// Makes a package hold the files of these families and no others, and declare their licences.
fn with_files(manifest: &str, build: &[&str], families: Vec<(&FamilyName, &Family)>) -> Result<DocumentMut> {
    let mut manifest: DocumentMut = manifest.parse()?;
    let licenses = BTreeSet::from_iter(families.iter().map(|(_, family)| catalogue::license(family)));
    let terms = ["MIT OR Apache-2.0"].into_iter().chain(licenses);
    let terms = terms.map(|term| if term.contains(' ') { format!("({term})") } else { term.to_owned() });
    manifest["package"]["license"] = value(Vec::from_iter(terms).join(" AND "));

    let own = [&["/LICENSE-*"], build, &["/src", "/upstream/crds.lock", "/upstream/crds.toml"]].concat();
    let files = families.iter().map(|(name, _)| format!("/upstream/{name}/*.yaml"));
    manifest["package"]["include"] = one_a_line(own.into_iter().map(str::to_owned).chain(files));
    Ok(manifest)
}

fn one_a_line(entries: impl Iterator<Item = String>) -> Item {
    let mut list = Array::new();
    entries.for_each(|entry| list.push_formatted(Value::from(entry).decorated("\n    ", "")));
    list.set_trailing("\n");
    list.set_trailing_comma(true);
    value(list)
}
