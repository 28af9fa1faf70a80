//! The largest input that is looked at. Every other walk recurses, and relies on these checks.

use serde_json::Value;

use crate::path::Path;
use crate::violation::{Reason, Violation};

/// As deep as serde_json reads.
pub(crate) const MAX_DEPTH: usize = 128;

/// The server's limit on the body of a request.
pub(crate) const MAX_BYTES: usize = 3 * 1024 * 1024;

pub(crate) fn check_object(object: &Value) -> Result<(), Violation> {
    match least_bytes(object, MAX_DEPTH) {
        None => {
            let message = format!("not checked: nested more than {MAX_DEPTH} deep");
            Err(Violation::new(&Path::Root, Reason::NotChecked, message))
        }
        Some(bytes) if bytes > MAX_BYTES => {
            Err(Violation::new(&Path::Root, Reason::TooLong, "the server takes at most 3 MiB"))
        }
        Some(_) => Ok(()),
    }
}

pub(crate) fn is_too_deep(value: &Value) -> bool {
    least_bytes(value, MAX_DEPTH).is_none()
}

pub(crate) fn has_too_deep_a_schema(crd: &Value) -> bool {
    // The levels above `spec.versions[0].schema.openAPIV3Schema`.
    least_bytes(crd, MAX_DEPTH + 5).is_none()
}

/// A lower bound of the length of the JSON, or `None` if it is nested more deeply than `levels`.
fn least_bytes(value: &Value, levels: usize) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.len() + 2),
        Value::Array(items) => {
            let levels = levels.checked_sub(1)?;
            items.iter().try_fold(1, |sum, item| Some(sum + least_bytes(item, levels)? + 1))
        }
        Value::Object(fields) => {
            let levels = levels.checked_sub(1)?;
            fields.iter().try_fold(1, |sum, (key, field)| Some(sum + key.len() + least_bytes(field, levels)? + 4))
        }
        Value::Number(_) => Some(1),
        Value::Null | Value::Bool(_) => Some(4),
    }
}
