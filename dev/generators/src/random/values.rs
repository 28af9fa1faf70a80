//! Random values for a schema.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::{list, pick};

/// Many of them want the same field, setter or type name as another, or as a path through two others.
pub const KEYS: &[&str] =
    &["foo", "foo", "bar", "fooBar", "foo_bar", "foo-bar", "fooBarA", "fooNull", "fooPatch", "patch", "conditions"];

pub const ENUM_VALUES: &[&str] = &["trim", "Trim", "TRIM", "TrimLower", "keep", "Other", "other"];

/// A value of the schema's type and structure. It may well break a constraint.
pub fn instance(schema: &Value, random: &mut Rng) -> Value {
    let choices = list(&schema["enum"]);
    if schema["nullable"] == true && random.u8(..4) == 0 {
        return Value::Null;
    }
    if !choices.is_empty() {
        return pick(random, choices);
    }
    let ty = match schema["type"].as_str() {
        Some(ty) => ty,
        None if schema["x-kubernetes-int-or-string"] == true => pick(random, &["integer", "string"]),
        None => pick(random, &["integer", "string", "number", "object", "object", "array"]),
    };
    match (ty, schema["format"].as_str()) {
        (_, Some("date-time")) => "2020-01-02T03:04:05Z".into(),
        (_, Some("date")) => "2020-01-02".into(),
        ("string", _) => pick(random, &["", "a", "a", "ab", "a b", "a  b", "trim", "0"]).into(),
        ("boolean", _) => random.bool().into(),
        ("number", _) if random.u8(..3) == 0 => 2.5.into(),
        ("integer" | "number", _) => pick(random, &[-1, 0, 1, 2, 2, 4, 5, 10]).into(),
        ("array", _) => (0..random.usize(..3)).map(|_| contents(&schema["items"], random)).collect(),
        _ => fields(schema, random).into(),
    }
}

/// A value where there may be no schema.
fn contents(schema: &Value, random: &mut Rng) -> Value {
    if schema.is_object() {
        instance(schema, random)
    } else {
        pick(random, &[json!(1), json!("a"), json!(null), json!({ "bar": 1 }), json!([{ "foo": "a" }])])
    }
}

fn fields(schema: &Value, random: &mut Rng) -> Map<String, Value> {
    let mut fields = Map::new();
    let other = &schema["additionalProperties"];
    if schema["x-kubernetes-preserve-unknown-fields"] == true || other == true || other.is_object() {
        for _ in 0..random.usize(..4) {
            fields.insert(pick(random, KEYS).to_owned(), contents(other, random));
        }
    }
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        fields.remove(key);
        let is_needed = list(&schema["required"]).contains(&json!(key)) && property["default"].is_null();
        if is_needed || random.u8(..3) > 0 {
            fields.insert(key.clone(), instance(property, random));
        }
    }
    if schema["x-kubernetes-embedded-resource"] == true {
        fields.extend([("apiVersion".into(), "v1".into()), ("kind".into(), "Pod".into())]);
    }
    fields
}
