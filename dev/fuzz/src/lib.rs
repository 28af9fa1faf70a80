//! What several fuzz targets share.

mod mutate;

use crds::serde::Serialize;
use crds_codegen::{Options, Versions};
use crds_schema::Crd;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
pub use mutate::mutate_json;
use serde_json::json;

/// The definitions are refused, or give valid Rust with harmless docs. Either way, `crd()` could read them.
pub fn assert_generates_rust(crds: &[Crd]) {
    for crd in crds {
        serde_json::from_str::<CustomResourceDefinition>(&crd.json().to_string()).unwrap();
    }
    if let Ok(tokens) = crds_codegen::generate(crds, &Options { versions: Versions::All, ..Options::default() }) {
        syn::parse2::<syn::File>(tokens.clone()).unwrap();
        crds_properties::assert_docs_are_text(tokens);
    }
}

/// Each line is an object of its own, so that one input gives pairs to compare.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|byte| *byte == b'\n').take(4)
}

/// Calls `check` on every pair of the values, with whether their JSON is equal.
pub fn for_each_pair<T: Serialize>(values: impl Iterator<Item = T>, check: impl Fn(&T, &T, bool)) {
    let values: Vec<_> = values.map(|value| (json!(value), value)).collect();
    for (one_json, one) in &values {
        values.iter().for_each(|(other_json, other)| check(one, other, one_json == other_json));
    }
}
