//! Where a family comes from, and under which terms. `dev/catalogue` compiles this file too.
//!
//! The pins' alphabets keep every name plain text in Markdown.

use std::collections::BTreeSet;

use crds_pins::{Family, FamilyName, Folder, Pin, Source};

/// Any other licence counts as copyleft, so that a new one cannot reach the users of other families.
const PERMISSIVE: [&str; 5] = ["Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "ISC", "MIT"];

pub fn license(family: &Family) -> &str {
    family.license.as_deref().expect("every family of the catalogue records its licence")
}

/// Whether its files belong in the package `crds-types-copyleft`.
pub fn is_copyleft(family: &Family) -> bool {
    !PERMISSIVE.contains(&license(family))
}

/// A link to each of its repositories.
pub fn links(family: &Family) -> String {
    let link = |source: &Source| match source {
        Source::GitHub(file) => {
            let (repository, reference) = (file.repository(), file.reference());
            Some(format!("[{repository}](https://github.com/{repository}/tree/{reference}) at `{reference}`"))
        }
        _ => None,
    };
    Vec::from_iter(family.sources.iter().filter_map(link).collect::<BTreeSet<_>>()).join(" and ")
}

/// A table of every family, for the crate's doc and the manual.
pub fn table(folder: &Folder) -> String {
    let row = |(name, family): (&FamilyName, &Family)| {
        let kind = |pin: &Pin| format!("{} ({})", pin.defines.kind(), pin.defines.versions().join(", "));
        let kinds: Vec<_> = folder.lock().family(name).into_iter().map(kind).collect();
        format!("| `{name}` | {} | {} | {} |\n", links(family), license(family), kinds.join(", "))
    };
    let rows: String = folder.manifest().families().iter().map(row).collect();
    format!("| Feature | Upstream | Licence | Kinds |\n|---|---|---|---|\n{rows}")
}
