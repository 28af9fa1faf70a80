//! Any file is refused, or gives valid Rust with harmless docs and a definition that `crd()` can read.

#![no_main]

use crds_yaml::Scalars;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = crds_yaml::decode(bytes) else { return };
    for manifest in crds_yaml::read_documents(&text, Scalars::Kubectl).into_iter().flatten() {
        assert!(manifest.lines().root().line() >= manifest.line);
    }
    if let Ok(crds) = crds_schema::load(&text) {
        crds_fuzz::assert_generates_rust(&crds);
    }
});
