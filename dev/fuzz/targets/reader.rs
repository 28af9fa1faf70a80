//! Any text is refused or kept whole, a status or a Patch takes any value, and equality is that of the JSON.

#![no_main]

use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;

use crds::prelude::*;
use crds::serde::Serialize;
use crds_schema::{Crd, Schema};

use serde_json::{Value, from_slice, from_value, json};

crds::crd_types!("../../tests/fixtures/mapping.yaml");

const HEADER: [&str; 3] = ["apiVersion", "kind", "metadata"];

static CRD: LazyLock<Crd> = LazyLock::new(|| Crd::from_json(json!(Sample::crd())).unwrap());
static SCHEMA: LazyLock<Schema<'_>> = LazyLock::new(|| CRD.preferred_version().schema());

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    crds_fuzz::mutate_json(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    crds_fuzz::lines(bytes).for_each(check_reading);
    check_equality(crds_fuzz::lines(bytes).flat_map(from_slice::<Sample>));
    check_equality(crds_fuzz::lines(bytes).flat_map(from_slice::<SamplePatch>));
    check_equality(crds_fuzz::lines(bytes).flat_map(from_slice::<SamplePatch>).filter_map(|patch| patch.spec));
});

fn check_reading(text: &[u8]) {
    let (sample, patch) = (from_slice::<Sample>(text), from_slice::<SamplePatch>(text));
    if let Ok(input @ Value::Object(_)) = from_slice(text) {
        if let Ok(patch) = &patch {
            assert_root_is_kept(&input, &json!(patch));
        }
        check_leniency(&input);
    }
    let Ok(sample) = sample else { return };
    let written = json!(sample);
    assert_eq!(from_value::<Sample>(written.clone()).unwrap(), sample);
    assert_eq!(json!(patch.unwrap()), written);
    assert!(format!("{sample:?}").starts_with("Sample {"));
    assert!(sample.unknown_field_paths().is_sorted());
    assert_eq!(json!(SamplePatch::from(sample))["spec"], written["spec"]);
}

fn check_leniency(input: &Value) {
    let parts = json!({ "spec": input["spec"], "status": input["status"] });
    assert_root_is_kept(&parts, &json!(from_value::<SamplePatch>(parts.clone()).unwrap()));
    let stored = json!({ "spec": SampleSpec::new(true, "north"), "status": input["status"] });
    assert_root_is_kept(&stored, &json!(from_value::<Sample>(stored.clone()).unwrap()));
}

fn check_equality<T: Debug + Hash + Ord + Serialize>(values: impl Iterator<Item = T>) {
    let hasher = RandomState::new();
    crds_fuzz::for_each_pair(values, |one, other, is_equal| {
        assert_eq!([one == other, one.cmp(other).is_eq()], [is_equal; 2], "{one:?}\n{other:?}");
        assert_eq!(one.cmp(other), other.cmp(one).reverse());
        assert!(!is_equal || hasher.hash_one(one) == hasher.hash_one(other));
    });
}

/// A root always writes its header, and k8s-openapi has its own way with the times in `metadata`.
fn assert_root_is_kept(input: &Value, written: &Value) {
    let [input, written] = [input, written].map(|root| {
        let fields = root.as_object().unwrap().clone().into_iter();
        Value::from_iter(fields.filter(|(key, _)| !HEADER.contains(&key.as_str())))
    });
    assert!(is_kept(&input, &written, Some(&SCHEMA)), "{input} became {written}");
}

/// Whether the two are equal, but for the spelling of numbers and the nulls that the server would drop.
fn is_kept(input: &Value, written: &Value, schema: Option<&Schema<'_>>) -> bool {
    match (input, written) {
        (Value::Object(input), Value::Object(written)) => {
            let is_field_kept = |(key, field): (&String, &Value)| {
                let is_implied = schema.is_some_and(|it| it.embedded) && HEADER.contains(&key.as_str());
                let schema = schema.and_then(|schema| schema.child(key));
                let may_go = || field.is_null() && (is_implied || schema.is_some_and(|it| !it.nullable));
                written.get(key).map_or_else(may_go, |written| is_kept(field, written, schema))
            };
            input.iter().all(is_field_kept) && written.keys().all(|key| input.contains_key(key))
        }
        (Value::Array(input), Value::Array(written)) => {
            let schema = schema.and_then(|schema| schema.items.as_deref());
            input.len() == written.len() && input.iter().zip(written).all(|(one, other)| is_kept(one, other, schema))
        }
        (Value::Number(input), Value::Number(written)) => {
            let exact = |number: &serde_json::Number| number.as_i128().or(number.as_f64().map(|it| it as i128));
            input.as_f64() == written.as_f64() && exact(input) == exact(written)
        }
        _ => input == written,
    }
}
