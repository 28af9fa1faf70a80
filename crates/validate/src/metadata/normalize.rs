//! Metadata passes through Go's `ObjectMeta`, whatever the CRD says about it.

use crds_schema::{Property, Schema, Type, object_meta};
use serde_json::{Map, Value};

use crate::path::Path;
use crate::violation::Violation;
use crate::{go, openapi};

/// Removes empty fields, and reports and removes those that `ObjectMeta` cannot hold.
pub(crate) fn normalize(metadata: &mut Value, path: &Path, found: &mut Vec<Violation>) {
    read(metadata, object_meta(), path, found);
}

fn read(value: &mut Value, schema: &Schema, path: &Path, found: &mut Vec<Violation>) {
    match (schema.ty, &mut *value) {
        (_, Value::Null) => *value = zero(schema),
        (Type::String, Value::String(_)) if !schema.is_date_time() => {}
        (Type::String, Value::String(text)) => match go::time::parse_rfc3339(text) {
            Some(time) => *text = time.to_utc().to_rfc3339_opts(chrono::SecondsFormat::Secs, true),
            None => refuse(value, schema, path, found),
        },
        (Type::Boolean, Value::Bool(_)) | (Type::Any, _) => {}
        (Type::Integer, Value::Number(number)) => match openapi::whole(number) {
            Some(whole) => *value = whole.into(),
            None => refuse(value, schema, path, found),
        },
        (Type::Array, Value::Array(items)) => {
            let Some(schema) = &schema.items else { return };
            for (index, item) in items.iter_mut().enumerate() {
                read(item, schema, &path.index(index), found);
            }
        }
        (Type::Object, Value::Object(fields)) => fields.retain(|key, field| {
            if let Some(values) = schema.additional.schema() {
                read(field, values, &path.field(key), found);
                return true;
            }
            let Some(property) = schema.property(key) else {
                found.push(Violation::unknown_field(path, key, schema.properties.iter().map(|it| it.key)));
                return false;
            };
            read(field, &property.schema, &path.field(key), found);
            !is_omitted(field, property)
        }),
        _ => refuse(value, schema, path, found),
    }
}

fn refuse(value: &mut Value, schema: &Schema, path: &Path, found: &mut Vec<Violation>) {
    let expected = if schema.is_date_time() { "an RFC 3339 time" } else { openapi::type_name(schema.ty) };
    found.push(Violation::wrong_type(path, expected, value));
    *value = zero(schema);
}

fn zero(schema: &Schema) -> Value {
    match schema.ty {
        Type::String if !schema.is_date_time() => "".into(),
        Type::Object => Map::new().into(),
        _ => Value::Null,
    }
}

fn is_omitted(value: &Value, property: &Property) -> bool {
    match value {
        Value::Null => true,
        _ if property.required || property.schema.nullable => false,
        Value::String(text) if property.schema.is_date_time() => text == "0001-01-01T00:00:00Z",
        Value::String(text) => text.is_empty(),
        Value::Number(_) => *value == 0,
        Value::Bool(flag) => !flag,
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
    }
}
