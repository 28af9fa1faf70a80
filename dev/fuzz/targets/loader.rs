//! Any file is refused, or gives valid Rust with harmless docs and a definition that `crd()` can read.

#![no_main]

use crds_codegen::{Options, Versions};
use crds_yaml::Scalars;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = crds_yaml::decode(bytes) else { return };
    for manifest in crds_yaml::read_documents(&text, Scalars::Kubectl).into_iter().flatten() {
        assert!(manifest.lines().root().line() >= manifest.line);
    }
    let Ok(crds) = crds_schema::load(&text) else { return };
    for crd in &crds {
        serde_json::from_str::<CustomResourceDefinition>(&crd.json().to_string()).unwrap();
    }
    if let Ok(tokens) = crds_codegen::generate(&crds, &Options { versions: Versions::All, ..Options::default() }) {
        syn::parse2::<syn::File>(tokens.clone()).unwrap();
        crds_properties::assert_docs_are_text(tokens);
    }
});
