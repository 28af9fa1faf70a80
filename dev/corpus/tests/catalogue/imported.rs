//! `cargo crds import` and `object!` against real manifests. `CRDS_IMPORTS=1000` takes all of them.

use std::collections::{BTreeSet, HashMap};

use crds_corpus::imported::IMPORTED;
use crds_corpus::{catalogue, comparison};
use crds_outside_data::Collection;
use serde_json::Value;

/// The family and the object of each accepted manifest, by its place.
fn manifests() -> HashMap<String, (String, Value)> {
    let mut manifests = HashMap::new();
    for (family, records) in Collection::ALL.into_iter().flat_map(Collection::accepted) {
        manifests.extend(records.into_iter().map(|mut it| (it.place, (family.clone(), it.entry["object"].take()))));
    }
    manifests
}

#[test]
fn a_literal_builds_its_manifest_in_every_family() {
    let (manifests, kinds, mut schemas, mut faults) = (manifests(), catalogue::kinds(), HashMap::new(), Vec::new());
    for imported in IMPORTED {
        let (family, manifest) = &manifests[imported.place];
        let kind = kinds.iter().find(|kind| kind.family == family && (kind.is_instance)(manifest)).unwrap();
        let schema = schemas.entry(&kind.path).or_insert_with(|| kind.schema());
        for built in [imported.resource, imported.patch] {
            let fault = comparison::same_object(manifest, &built().unwrap(), schema).err();
            faults.extend(fault.map(|fault| format!("{}: {fault}", imported.place)));
        }
    }
    println!("{} of {} manifests were imported", IMPORTED.len(), manifests.len());
    assert_eq!(faults, [""; 0]);
    let covered = BTreeSet::from_iter(IMPORTED.iter().map(|imported| &manifests[imported.place].0));
    assert_eq!(covered, manifests.values().map(|(family, _)| family).collect());
}

/// The YAML is as short as it can be, with no comments and no needless quotes.
#[test]
fn the_literals_are_nearly_as_short_as_their_yaml() {
    let size = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count() as f64;
    let manifests = manifests();
    let rust: f64 = IMPORTED.iter().map(|imported| size(imported.code)).sum();
    let yaml: f64 = IMPORTED.iter().map(|it| size(&crds_yaml::to_manifest(&manifests[it.place].1).unwrap())).sum();
    println!("{rust} characters of Rust for {yaml} of YAML: {:.3} times", rust / yaml);
    assert!(rust <= 1.25 * yaml);
}
