//! One spelling for each value and schema, so that those which mean the same are equal.

use std::collections::BTreeSet;

use crds_schema::{Additional, Schema, Type};
use serde_json::{Map, Value};

use super::junctors;
use super::keywords::KEYWORDS;

/// A whole number has no fraction.
pub(super) fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < i64::MAX as f64 { (number as i64).into() } else { number.into() }
}

pub(super) fn value(json: &Value) -> Value {
    match json {
        Value::Number(float) if float.is_f64() => float.as_f64().map_or(Value::Null, number),
        Value::Array(items) => items.iter().map(value).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), value(field))).collect(),
        other => other.clone(),
    }
}

/// What a schema inside a junctor demands of a value.
pub(super) fn schema(node: &Schema) -> Value {
    let junctors = junctors::of(node);
    let mut choices = Vec::from_iter(node.choices.iter().map(value));
    choices.sort_by_cached_key(Value::to_string);
    choices.dedup();
    let properties = node.properties.iter().map(|property| (property.key, schema(&property.schema)));
    let rules = node.rules().map(|rule| rule.expression);
    let parts = [
        ("type", type_name(node.ty).into()),
        ("format", (!node.format.is_empty()).then_some(node.format).into()),
        ("enum", choices.into()),
        ("required", Value::from_iter(BTreeSet::from_iter(node.required()))),
        ("properties", (!node.properties.is_empty()).then(|| Value::from_iter(properties)).into()),
        ("additionalProperties", other_fields(&node.additional)),
        ("items", node.items.as_deref().map(schema).into()),
        ("x-kubernetes-validations", Value::from_iter(BTreeSet::from_iter(rules))),
        ("allOf", junctors.all_of.into()),
        ("anyOf", junctors.any_of.into()),
        ("oneOf", junctors.one_of.into()),
        ("not", junctors.not.into()),
    ];
    let keywords = KEYWORDS.into_iter().map(|(keyword, _, read)| (keyword, read(node).into()));
    let says_something = |(_, part): &(_, Value)| !part.is_null() && !part.as_array().is_some_and(Vec::is_empty);
    let parts = parts.into_iter().chain(keywords).filter(says_something);
    Map::from_iter(parts.map(|(keyword, part)| (keyword.to_owned(), part))).into()
}

fn other_fields(additional: &Additional<Schema>) -> Value {
    match additional {
        Additional::Undeclared | Additional::Allowed => Value::Null,
        Additional::Forbidden => false.into(),
        Additional::Schema(values) => schema(values),
    }
}

fn type_name(ty: Type) -> Option<String> {
    (ty != Type::Any).then(|| format!("{ty:?}").to_lowercase())
}
