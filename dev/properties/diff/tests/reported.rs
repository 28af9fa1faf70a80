//! Any change to `spec` that the server acts on is reported, and no other.
//!
//! The judge here reads raw JSON, and shares no code with the diff. It takes every difference to matter,
//! unless it is on a short list.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::random::{self, list};

const SEEDS: u64 = 200;
const MUTATIONS_PER_SEED: usize = 12;

/// The lists whose order means nothing.
const UNORDERED: [&str; 11] = [
    "allOf",
    "anyOf",
    "oneOf",
    "enum",
    "required",
    "x-kubernetes-validations",
    "x-kubernetes-list-map-keys",
    "categories",
    "shortNames",
    "selectableFields",
    "versions",
];

#[test]
fn a_change_is_reported_exactly_if_the_server_acts_on_it() {
    let (mut acted_on, mut idle) = (0, 0);
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let mut old = random::definitions(random);
        for step in 0..MUTATIONS_PER_SEED {
            let mut new = old.clone();
            random::mutate(&mut new, random);
            shuffle(&mut new, random);
            let matters = essence(&old) != essence(&new);
            let diff = random::diff(&old, &new);
            assert_eq!(!diff.changes.is_empty(), matters, "seed {seed}, step {step}: {diff:?}\n{old}\n{new}");
            acted_on += u64::from(matters);
            idle += u64::from(!matters && old != new);
            old = new;
        }
    }
    assert!(acted_on >= SEEDS * 8 && idle >= SEEDS / 2, "only {acted_on} real changes and {idle} idle ones");
}

fn shuffle(json: &mut Value, random: &mut Rng) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| shuffle(item, random)),
        Value::Object(fields) => {
            for (key, field) in fields.iter_mut().filter(|(key, _)| *key != "default") {
                shuffle(field, random);
                // The generator counts on `v1` to come first.
                if let (Value::Array(items), true) = (field, UNORDERED.contains(&key.as_str())) {
                    random.shuffle(&mut items[usize::from(key == "versions")..]);
                }
            }
        }
        _ => {}
    }
}

/// The JSON without what the server ignores, and with one spelling of the rest.
fn essence(json: &Value) -> Value {
    match json {
        Value::Array(items) => items.iter().map(essence).collect(),
        Value::Object(fields) => {
            let part = |(key, field): (&String, &Value)| {
                let mut field = if key == "default" { field.clone() } else { essence(field) };
                if UNORDERED.contains(&key.as_str()) {
                    let mut items = list(&field).to_vec();
                    items.sort_by_cached_key(Value::to_string);
                    items.dedup_by(|a, b| a == b && key != "oneOf");
                    field = items.into();
                }
                (!is_idle(json, key, &field)).then(|| (key.clone(), field))
            };
            fields.iter().filter_map(part).collect()
        }
        Value::Number(number) => number.as_f64().into(),
        _ => json.clone(),
    }
}

/// Whether leaving this key out of `holder` would make no difference.
fn is_idle(holder: &Value, key: &str, value: &Value) -> bool {
    match key {
        "default" => value.is_null(),
        "additionalProperties" => false,
        "exclusiveMinimum" => value == false || holder["minimum"].is_null(),
        "exclusiveMaximum" => value == false || holder["maximum"].is_null(),
        "minLength" | "minItems" | "minProperties" => value == 0.0,
        "format" => value == "int64",
        "x-kubernetes-list-type" => value == "atomic",
        "x-kubernetes-map-type" => value == "granular",
        "reason" => value == "FieldValueInvalid",
        "properties" | "subresources" => *value == json!({}) || value.is_null(),
        "conversion" => value["strategy"] == "None",
        "deprecationWarning" => holder["deprecated"] != true,
        _ => value == false || *value == json!([]),
    }
}
