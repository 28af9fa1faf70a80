//! Any text is refused, or gives an object that writes JSON which reads as the same again.

#![no_main]

use serde_json::{from_slice, from_value, json};

crds::crd_types!("../../tests/fixtures/mapping.yaml");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let patch = from_slice::<SamplePatch>(bytes);
    let Ok(sample) = from_slice::<Sample>(bytes) else { return };
    let written = json!(sample);
    assert_eq!(json!(from_value::<Sample>(written.clone()).unwrap()), written);
    assert_eq!(json!(patch.unwrap()), written);
    assert!(format!("{sample:?}").starts_with("Sample {"));
    assert_eq!(json!(SamplePatch::from(sample))["spec"], written["spec"]);
});
