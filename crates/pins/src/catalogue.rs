//! What the build of `crds-types` and the tools that maintain it read from the catalogue's pins.
//!
//! The pins' alphabets keep every name plain text in Markdown.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use crate::{Family, FamilyName, Fetcher, Folder, Pin, Source};

/// Any other licence counts as copyleft, so that a new one cannot reach the users of other families.
const PERMISSIVE: [&str; 5] = ["Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "ISC", "MIT"];

/// Kubernetes' groups that have a type, such as `Subject`, whose name one of its other groups has too. In one call of
/// the macro, that other type would lose its name.
const GROUPS_APART: [&str; 4] =
    ["apiextensions.k8s.io", "apiregistration.k8s.io", "flowcontrol.apiserver.k8s.io", "resource.k8s.io"];

/// Its SPDX expression.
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
            let is_commit = reference.len() == 40 && reference.bytes().all(|byte| byte.is_ascii_hexdigit());
            let short = if is_commit { &reference[..7] } else { reference };
            Some(format!("[{repository}@{short}](https://github.com/{repository}/tree/{reference})"))
        }
        _ => None,
    };
    Vec::from_iter(family.sources.iter().filter_map(link).collect::<BTreeSet<_>>()).join(", ")
}

/// A table of every family, for the crate's doc and the manual.
pub fn table(folder: &Folder) -> String {
    let row =
        |(name, family): (&FamilyName, &Family)| format!("| `{name}` | {} | {} |\n", links(family), license(family));
    let rows: String = folder.manifest().families().iter().map(row).collect();
    format!("| Feature | Upstream | Licence |\n|---|---|---|\n{rows}")
}

/// The pins of each call of the macro, by the path of the module that it stands in.
///
/// That is the family's own module, except where two groups have a kind of one name, which one call
/// cannot hold, and for a few groups of Kubernetes. Each of those goes in a module named after its group.
pub fn by_module<'a>(family: &[&'a Pin]) -> BTreeMap<Vec<String>, Vec<&'a Pin>> {
    let mut calls = BTreeMap::<_, Vec<_>>::new();
    for &pin in family {
        let mut module = vec![pin.path.family().to_string()];
        let has_namesake = family.iter().any(|&other| other != pin && other.defines.kind() == pin.defines.kind());
        if has_namesake || GROUPS_APART.contains(&pin.defines.group()) {
            module.push(pin.defines.group().replace(['.', '-'], "_"));
        }
        calls.entry(module).or_default().push(pin);
    }
    calls
}

/// Whether `CRDS_MIRROR` is only what our own Cargo settings make it, in a checkout that lacks that folder.
pub fn mirror_is_absent_default() -> bool {
    let mirror = env::var_os(Fetcher::MIRROR_VARIABLE);
    mirror == env::var_os("CRDS_CHECKOUT_MIRROR") && mirror.is_some_and(|folder| !Path::new(&folder).exists())
}
