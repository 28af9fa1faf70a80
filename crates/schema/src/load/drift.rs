//! Whether a cluster's definition of a kind is the pinned one.
//!
//! This is stricter than a diff, which looks for what a change means. It allows only for what the
//! server does to a definition that it stores, and for what differs between installations: metadata,
//! and the conversion webhook with its certificate.

use serde_json::{Map, Value, json};

use crate::Crd;
use crate::grammar::{self, Expected};

impl Crd {
    /// The path of the first thing in which a cluster's definition differs from this one, such as
    /// `versions.v1.schema.openAPIV3Schema.required`.
    pub fn first_difference(&self, live: &Self) -> Option<String> {
        difference(&compared(self), &compared(live)).map(|path| path.trim_start_matches('.').to_owned())
    }
}

fn compared(crd: &Crd) -> Value {
    let mut spec = as_stored(&crd.json()["spec"], grammar::SPEC).unwrap_or_default();
    let versions = spec["versions"].as_array_mut().into_iter().flatten();
    let by_name: Map<_, _> =
        versions.map(|it| (it["name"].as_str().unwrap_or_default().to_owned(), it.take())).collect();
    json!({ "scope": spec["scope"], "plural": crd.plural(), "versions": by_name })
}

/// What the server gives back for a value: no unknown fields, and none that are empty or false.
fn as_stored(value: &Value, expected: Expected) -> Option<Value> {
    let entries = |entries: &Map<String, Value>, expected: &dyn Fn(&str) -> Option<Expected>| {
        let entry = |(key, value): (&String, _)| Some((key.clone(), as_stored(value, expected(key)?)?));
        entries.iter().filter_map(entry).collect::<Map<_, _>>()
    };
    match (expected, value) {
        (_, Value::Null) | (Expected::Boolean, Value::Bool(false)) => None,
        (Expected::Text, Value::String(text)) if text.is_empty() => None,
        (Expected::Int32, _) if *value == 0 => None,
        (Expected::List(item), Value::Array(items)) => (!items.is_empty())
            .then(|| items.iter().map(|value| as_stored(value, *item).unwrap_or(value.clone())).collect()),
        (Expected::Map(entry), Value::Object(map)) => (!map.is_empty()).then(|| entries(map, &|_| Some(*entry)).into()),
        (Expected::Fields(fields), Value::Object(map)) => Some(entries(map, &|key| grammar::field(fields, key)).into()),
        (Expected::Schema | Expected::SchemaOrList | Expected::SchemaOrBoolean, Value::Object(keywords)) => {
            Some(entries(keywords, &|key| grammar::field(grammar::KEYWORDS, key)).into())
        }
        // The server keeps these as floats.
        (Expected::Number, _) => value.as_f64().map(Value::from),
        _ => Some(value.clone()),
    }
}

fn difference(one: &Value, other: &Value) -> Option<String> {
    match (one, other) {
        (Value::Object(ones), Value::Object(others)) => {
            let mut keys = ones.keys().chain(others.keys().filter(|key| !ones.contains_key(*key)));
            keys.find_map(|key| match (ones.get(key), others.get(key)) {
                (Some(one), Some(other)) => Some(format!(".{key}{}", difference(one, other)?)),
                _ => Some(format!(".{key}")),
            })
        }
        (Value::Array(ones), Value::Array(others)) if ones.len() == others.len() => {
            let mut pairs = ones.iter().zip(others).enumerate();
            pairs.find_map(|(index, (one, other))| Some(format!("[{index}]{}", difference(one, other)?)))
        }
        // `1.0` in a JSON file comes back as `1`.
        _ if one.is_f64() != other.is_f64() && one.as_f64() == other.as_f64() => None,
        _ => (one != other).then(String::new),
    }
}
