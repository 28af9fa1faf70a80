//! What an OpenAPI document tells of a built-in kind: its fields, their types, and which are required.
//!
//! The server decodes such an object into a Go struct, and then checks it with code that no schema describes.

mod identity;

use crds_schema::Type;
use serde_json::Value;

pub(crate) use self::identity::Identity;
use crate::openapi::type_name;
use crate::path::Path;
use crate::schema::Node;
use crate::violation::{Reason, Violation};
use crate::{cel, go, metadata};

/// The Go types that take only some values of their JSON type.
#[derive(Clone, Copy)]
pub(crate) enum NarrowType {
    Int32,
    Bytes,
    Time,
    Quantity,
}

impl NarrowType {
    pub fn of(format: &str) -> Option<Self> {
        match format {
            "int32" | "int-or-string" => Some(Self::Int32),
            "byte" => Some(Self::Bytes),
            "date-time" => Some(Self::Time),
            "quantity" => Some(Self::Quantity),
            _ => None,
        }
    }
}

pub(crate) fn check_types(value: &Value, node: &Node, path: &Path, found: &mut Vec<Violation>) {
    if let Some(expected) = misfit(value, node) {
        found.push(Violation::wrong_type(path, expected, value));
    } else {
        each_part(value, node, path, &mut |part, node, path| check_types(part, node, path, found));
    }
}

/// Required fields, and the metadata that a template gives its Pods.
pub(crate) fn check_content(value: &Value, node: &Node, path: &Path, found: &mut Vec<Violation>) {
    if node.is_pod_template {
        metadata::check_labels_and_annotations(&value["metadata"], &path.field("metadata"), found);
    }
    if value.is_object() {
        let missing = node.required.iter().filter(|key| value[key].is_null());
        found.extend(missing.map(|key| Violation::new(&path.field(key), Reason::Required, "required")));
    }
    each_part(value, node, path, &mut |part, node, path| check_content(part, node, path, found));
}

fn each_part(value: &Value, node: &Node, path: &Path, visit: &mut dyn FnMut(&Value, &Node, &Path)) {
    match (value, &node.items) {
        (Value::Array(items), Some(node)) => {
            items.iter().enumerate().for_each(|(index, item)| visit(item, node, &path.index(index)));
        }
        (Value::Object(fields), _) => {
            for (key, field) in fields {
                if let Some((child, path)) = node.child_at(path, key) {
                    visit(field, child, &path);
                }
            }
        }
        _ => {}
    }
}

/// What the value should have been, if Go cannot decode it. Go reads a null as any type's zero.
fn misfit(value: &Value, node: &Node) -> Option<&'static str> {
    let unless = |fits: bool, expected| (!fits).then_some(expected);
    match (value, node.ty, node.narrow_type) {
        (Value::Null | Value::Number(_), _, Some(NarrowType::Quantity)) => None,
        (_, _, Some(NarrowType::Quantity)) => {
            unless(value.as_str().is_some_and(|text| cel::is_quantity(text.trim())), "a quantity, such as 500m or 1Gi")
        }
        (Value::Number(number), Type::Integer | Type::IntOrString, Some(NarrowType::Int32)) => {
            unless(number.as_i64().is_some_and(|integer| i32::try_from(integer).is_ok()), "an integer of 32 bits")
        }
        (Value::Number(number), Type::Integer | Type::IntOrString, _) => unless(number.is_i64(), "an integer"),
        (Value::String(text), _, Some(NarrowType::Bytes)) => unless(go::is_base64(text), "base64"),
        (Value::String(text), _, Some(NarrowType::Time)) if lacks_microseconds(text, node) => {
            Some("a time with six digits after the seconds")
        }
        (Value::String(text), _, Some(NarrowType::Time)) => {
            unless(go::time::parse_rfc3339(text).is_some(), "an RFC 3339 time")
        }
        (Value::Null, ..)
        | (_, Type::Any, _)
        | (Value::Number(_), Type::Number, _)
        | (Value::String(_), Type::String | Type::IntOrString, _)
        | (Value::Bool(_), Type::Boolean, _)
        | (Value::Array(_), Type::Array, _)
        | (Value::Object(_), Type::Object, _) => None,
        _ => Some(type_name(node.ty)),
    }
}

/// The loader gives a `MicroTime` a pattern, as the documents don't tell it from other times.
fn lacks_microseconds(text: &str, node: &Node) -> bool {
    node.pattern.as_ref().is_some_and(|pattern| pattern.regex().is_ok_and(|regex| !regex.is_match(text)))
}
