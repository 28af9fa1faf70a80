//! Markdown about the families. The pins' alphabets keep every name plain text in it.

use std::collections::BTreeSet;

use crds_pins::{Family, FamilyName, Folder, Pin, Source};

/// A family's module doc.
pub fn module(name: &FamilyName, family: &Family, pins: &[&Pin]) -> String {
    let row = |pin: &&Pin| {
        let (kind, group) = (pin.defines.kind(), pin.defines.group());
        let links = pin
            .defines
            .versions()
            .iter()
            .map(|version| format!("[`{version}`](struct@crate::{name}::{version}::{kind})"));
        format!("| `{kind}` | `{group}` | {} |\n", links.collect::<Vec<_>>().join(", "))
    };
    format!(
        "The CRDs of {}.\n\n{}\n\n| Kind | Group | Versions |\n|---|---|---|\n{}",
        upstream(family),
        terms(family),
        pins.iter().map(row).collect::<String>(),
    )
}

/// A table of every family, for the crate's doc and the manual.
pub fn families(folder: &Folder) -> String {
    let row = |(name, family): (&FamilyName, &Family)| {
        let kind = |pin: &Pin| format!("{} ({})", pin.defines.kind(), pin.defines.versions().join(", "));
        let kinds: Vec<_> = folder.lock().family(name).into_iter().map(kind).collect();
        format!("| `{name}` | {} | {} | {} |\n", upstream(family), license(family), kinds.join(", "))
    };
    let rows: String = folder.manifest().families().iter().map(row).collect();
    format!("| Feature | Upstream | Licence | Kinds |\n|---|---|---|---|\n{rows}")
}

fn upstream(family: &Family) -> String {
    let link = |source: &Source| match source {
        Source::GitHub(file) => {
            let (repository, reference) = (file.repository(), file.reference());
            Some(format!("[{repository}](https://github.com/{repository}/tree/{reference}) at `{reference}`"))
        }
        _ => None,
    };
    Vec::from_iter(family.sources.iter().filter_map(link).collect::<BTreeSet<_>>()).join(" and ")
}

fn license(family: &Family) -> &str {
    family.license.as_deref().expect("every family of the catalogue records its licence")
}

fn terms(family: &Family) -> String {
    let license = license(family);
    if license.contains("GPL") {
        format!(
            "**The upstream files are under {license}, a copyleft licence.** These types and their docs are \
             generated from them, and a program that calls `crd()` or validates holds a copy."
        )
    } else {
        format!("The upstream files are under {license}.")
    }
}
