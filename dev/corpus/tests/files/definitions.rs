//! Real definitions through the loader and the generator.

use std::fs;

use crds_corpus::comparison;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use serde_json::Value;

#[test]
fn every_definition_survives_crd_and_its_descriptions_stay_text() {
    let files = ["mirror", "wild"].map(crds_outside_data::yaml_files).concat();
    assert!(files.len() >= 125 + 692);
    for path in &files {
        let crds = crds_schema::load(&fs::read_to_string(path).unwrap()).unwrap();
        for crd in &crds {
            let typed: CustomResourceDefinition = serde_json::from_value(crd.json().clone()).unwrap();
            let same = comparison::same_object(crd.json(), &serde_json::to_value(typed).unwrap(), &Value::Null);
            assert_eq!(same, Ok(()), "{}", path.display());
        }
        let options = crds_codegen::Options { versions: crds_codegen::Versions::All, ..Default::default() };
        crds_properties::assert_docs_are_text(crds_codegen::generate(&crds, &options).unwrap());
    }
}
