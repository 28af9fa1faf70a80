//! Any `managedFields` give an error, or a Patch that holds nothing which the object lacks.

#![no_main]

use serde_json::{Value, json};

crds::crd_types!("../../tests/fixtures/mapping.yaml");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(sample) = serde_json::from_slice::<Sample>(bytes) else { return };
    for patch in [sample.extract("m"), sample.extract_status("m")].into_iter().flatten() {
        for part in ["spec", "status"] {
            let (patch, sample) = (&json!(patch)[part], &json!(sample)[part]);
            assert!(patch.is_null() || is_part_of(patch, sample), "{patch} is not a part of {sample}");
        }
    }
});

fn is_part_of(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(whole)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| is_part_of(part, whole)))
        }
        (Value::Array(part), Value::Array(whole)) => {
            part.iter().all(|part| whole.iter().any(|whole| is_part_of(part, whole)))
        }
        _ => part == whole,
    }
}
