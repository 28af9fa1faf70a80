//! What `cargo crds import` prints.

use serde_json::{Value, json};

use crate::*;

#[test]
fn an_imported_literal_equals_its_manifest() {
    let manifest: Value = crds::from_yaml(include_str!("../../../crds-cli/tests/golden/sample.yaml")).unwrap();
    let sample: Sample = include!("../../../crds-cli/tests/golden/sample.rs");
    assert_eq!(json!(sample), manifest);
}
