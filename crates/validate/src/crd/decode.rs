//! Reads a CRD as the server's decoder does.

use crds_schema::grammar::{self, Expected};
use serde_json::{Map, Value};

use crate::path::Path;
use crate::violation::Violation;
use crate::{go, metadata};

pub(super) struct Decoded {
    /// Each field has its type. Nulls are gone, and so is each `""` and `false` that means nothing.
    pub crd: Value,
    pub refused: Vec<Violation>,
    /// Unknown fields where the server isn't strict.
    pub ignored: Vec<Violation>,
}

pub(super) fn decode(crd: &Value) -> Decoded {
    let mut decoded = Decoded { crd: Value::Null, refused: Vec::new(), ignored: Vec::new() };
    let mut crd = decoded.read(crd, grammar::DEFINITION, true, &Path::Root);
    if let Some(metadata) = crd.get_mut("metadata") {
        metadata::normalize(metadata, &Path::Root.field("metadata"), &mut decoded.refused);
    }
    Decoded { crd, ..decoded }
}

impl Decoded {
    fn read(&mut self, value: &Value, expected: Expected, is_strict: bool, path: &Path) -> Value {
        match (expected, value) {
            (Expected::Explicit(inner) | Expected::BetaOnly(inner), _) => self.read(value, *inner, is_strict, path),
            // In a list or a map, a null stands for an empty one of its kind.
            (Expected::Text, Value::Null) => "".into(),
            (Expected::Fields(_) | Expected::Schema, Value::Null) => Map::new().into(),
            (Expected::Fields(known), Value::Object(fields)) => self.fields(fields, known, is_strict, path),
            (Expected::Schema, Value::Object(fields)) => self.fields(fields, grammar::KEYWORDS, is_strict, path),
            (Expected::SchemaOrList | Expected::SchemaOrBoolean, Value::Object(fields)) => {
                self.fields(fields, grammar::KEYWORDS, false, path)
            }
            (Expected::SchemaOrList, Value::Array(_)) => {
                self.read(value, Expected::List(&Expected::Schema), false, path)
            }
            (Expected::List(item), Value::Array(items)) => {
                items.iter().enumerate().map(|(at, it)| self.read(it, *item, is_strict, &path.index(at))).collect()
            }
            (Expected::Map(entry), Value::Object(entries)) => {
                entries.iter().map(|(key, it)| (key, self.read(it, *entry, is_strict, &path.key(key)))).collect()
            }
            // So that `1` and `1.0` are equal.
            (Expected::Number, Value::Number(number)) => number.as_f64().into(),
            _ if holds(expected, value) => value.clone(),
            _ => {
                self.refused.push(Violation::wrong_type(path, description(expected), value));
                Value::Null
            }
        }
    }

    fn fields(
        &mut self,
        written: &Map<String, Value>,
        known: &[(&str, Expected)],
        is_strict: bool,
        path: &Path,
    ) -> Value {
        let mut fields = Map::new();
        for (key, value) in written {
            let Some(expected) = grammar::field(known, key).filter(is_in_v1) else {
                let names = known.iter().filter(|(_, expected)| is_in_v1(expected)).map(|(name, _)| *name);
                let found = if is_strict { &mut self.refused } else { &mut self.ignored };
                found.push(Violation::unknown_field(path, key, names));
                continue;
            };
            match (expected, value) {
                (_, Value::Null) | (Expected::Boolean, Value::Bool(false)) => {}
                (Expected::Text | Expected::Name, Value::String(text)) if text.is_empty() => {}
                _ => drop(fields.insert(key.clone(), self.read(value, expected, is_strict, &path.field(key)))),
            }
        }
        fields.into()
    }
}

fn is_in_v1(expected: &Expected) -> bool {
    !matches!(expected, Expected::BetaOnly(_))
}

/// Whether a value with no parts to decode has the type.
fn holds(expected: Expected, value: &Value) -> bool {
    match (expected, value) {
        // The server takes any scalar for `items`, as no schema at all.
        (Expected::Any | Expected::SchemaOrList, _)
        | (Expected::Text | Expected::Name, Value::String(_))
        | (Expected::Boolean | Expected::SchemaOrBoolean, Value::Bool(_)) => true,
        (Expected::Base64, Value::String(text)) => go::is_base64(text),
        (Expected::Time, Value::String(text)) => go::time::parse_rfc3339(text).is_some(),
        (Expected::Int32, _) => value.as_i64().is_some_and(|integer| i32::try_from(integer).is_ok()),
        (Expected::Int64, _) => value.is_i64(),
        _ => false,
    }
}

fn description(expected: Expected) -> &'static str {
    match expected {
        Expected::Text | Expected::Name => "a string",
        Expected::Base64 => "base64",
        Expected::Time => "an RFC 3339 time",
        Expected::Boolean => "a boolean",
        Expected::Int32 | Expected::Int64 => "an integer",
        Expected::Number => "a number",
        Expected::List(_) => "a list",
        Expected::SchemaOrBoolean => "a schema or a boolean",
        Expected::Schema | Expected::SchemaOrList => "a schema",
        Expected::Map(_) | Expected::Fields(_) | Expected::Any => "an object",
        Expected::Explicit(inner) | Expected::BetaOnly(inner) => description(*inner),
    }
}
