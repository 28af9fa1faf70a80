//! Definitions that are as deep and as wide as the limits allow.

use crds_codegen::{MAX_ENUM_VALUES, MAX_FIELDS, MAX_LAYERS};
use serde_json::{Map, Value, json};

/// Each with a name for its module.
pub fn definitions() -> Vec<(&'static str, Value)> {
    let required = |child| json!({ "type": "object", "required": ["a"], "properties": { "a": child } });
    let schemas = [
        ("boxes", nest(60, holder)),
        ("required_structs", nest(60, required)),
        ("lists_of_structs", nest(40, |inner| holder(list(inner)))),
        ("maps_of_structs", nest(40, |inner| holder(map(inner)))),
        ("maps_of_nullable_structs", nest(MAX_LAYERS / 4, |inner| holder(map(nullable(inner))))),
        ("lists", holder(nest(MAX_LAYERS - 1, list))),
        ("lists_around_a_struct", around_a_struct(MAX_LAYERS - 3, list)),
        ("maps", around_a_struct(MAX_LAYERS / 2 - 1, map)),
        ("nullable_lists", around_a_struct(MAX_LAYERS / 2 - 1, |inner| list(nullable(inner)))),
        ("fields", holder(fields(MAX_FIELDS))),
        ("values", holder(values(MAX_ENUM_VALUES))),
    ];
    schemas.into_iter().map(|(name, schema)| (name, definition(schema))).collect()
}

/// A `Widget` with this schema.
pub fn definition(schema: Value) -> Value {
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "spec": {
            "group": "example.com", "scope": "Cluster", "names": { "kind": "Widget", "plural": "widgets" },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": schema } }],
        },
    })
}

/// Wraps free-form JSON, which is the deepest scalar.
fn nest(levels: usize, wrap: impl Fn(Value) -> Value) -> Value {
    (0..levels).fold(json!({ "type": "object" }), |inner, _| wrap(inner))
}

/// A root whose one field holds a struct inside this many containers.
pub fn around_a_struct(levels: usize, wrap: impl Fn(Value) -> Value) -> Value {
    holder((0..levels).fold(nest(1, holder), |inner, _| wrap(inner)))
}

pub fn holder(child: Value) -> Value {
    json!({ "type": "object", "properties": { "a": child } })
}

fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

pub fn map(values: Value) -> Value {
    json!({ "type": "object", "additionalProperties": values })
}

fn nullable(mut schema: Value) -> Value {
    schema["nullable"] = true.into();
    schema
}

pub fn fields(count: usize) -> Value {
    let properties: Map<_, _> = (0..count).map(|n| (format!("f{n}"), json!({ "type": "boolean" }))).collect();
    json!({ "type": "object", "properties": properties })
}

pub fn values(count: usize) -> Value {
    json!({ "type": "string", "enum": Vec::from_iter((0..count).map(|n| format!("v{n}"))) })
}
