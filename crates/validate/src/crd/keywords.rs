//! What any schema node may say, wherever it is.

use serde_json::Value;

use super::{Faults, entries, is_set};
use crate::go::regex::{Pattern, PatternError};
use crate::path::Path;

const TYPES: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];

pub(super) fn check(node: &Value, path: &Path, faults: &mut Faults) {
    for (keyword, value) in entries(node) {
        let refusal = match (keyword, value) {
            ("type", Value::String(ty)) if ty == "null" => "cannot be \"null\"; use `nullable: true`",
            ("type", _) => {
                faults.one_of(node, keyword, &TYPES, path);
                continue;
            }
            ("pattern", Value::String(source)) => {
                if let Err(PatternError::Invalid(error)) = Pattern::new(source).check() {
                    faults.invalid(&path.field(keyword), error);
                }
                continue;
            }
            ("id" | "$schema" | "$ref" | "dependencies" | "additionalItems", _) => "is not supported in a CRD",
            ("definitions" | "patternProperties", _) if is_set(value) => "is not supported in a CRD",
            ("uniqueItems", _) => "cannot be true; use `x-kubernetes-list-type: set`",
            ("items", Value::Array(_)) if is_set(value) => "must be one schema, not a list of them",
            ("additionalProperties", _) if *value != true && is_set(&node["properties"]) => {
                "cannot stand beside properties, unless it is true"
            }
            ("x-kubernetes-preserve-unknown-fields", Value::Bool(false)) => "must be true, or be left out",
            _ => continue,
        };
        faults.forbidden(&path.field(keyword), refusal);
    }
}
