//! Imports real manifests as `cargo crds import` does.

use std::env;

use crds_import::Role;
use crds_manifests::{Catalogue, shuffled};

/// How many manifests of each family are drawn, unless `CRDS_IMPORTS` has another number.
const SAMPLE: usize = 3;

/// An array of `Imported`.
pub fn table() -> String {
    let [count, seed] = [("CRDS_IMPORTS", SAMPLE), ("CRDS_SEED", 0)].map(|(variable, default)| {
        println!("cargo::rerun-if-env-changed={variable}");
        env::var(variable).map_or(default, |number| number.parse().expect(variable))
    });
    let (mut catalogue, mut rows) = (Catalogue::open(), String::new());
    for manifest in shuffled(seed as u64).iter().flat_map(|family| family.iter().take(count)) {
        let (types, place) = (catalogue.types_of(manifest), &manifest.place);
        let [resource, patch] = [Role::Resource, Role::Patch].map(|role| {
            let literal = crds_import::literal(&types.api, &types.api.kinds[0], role, &manifest.json);
            literal.unwrap_or_else(|faults| panic!("{place}: {faults:?}")).code
        });
        let (module, kind) = (&types.module, &types.api.kinds[0].kind);
        // Closures would all be checked as one body, in a time that grows with its square.
        rows += &format!(
            "{{ use {module}::{{{kind}, {kind}Patch}};\n\
             fn resource() -> serde_json::Result<Value> {{ written(&{resource}) }}\n\
             fn patch() -> serde_json::Result<Value> {{ written(&{patch}) }}\n\
             Imported {{ place: {place:?}, code: {resource:?}, resource, patch }} }},\n"
        );
    }
    format!("&[\n{rows}]")
}
