//! Converts `yes`, `off` and `0644` where a boolean or a number belongs, and only there: a property
//! named `n` or an enum value `on` is meant as text, whichever tool last saved the file.

use serde_json::Value;

pub(super) fn resolve_definition(definition: &mut Value) {
    let Some(spec) = definition.get_mut("spec") else { return };
    resolve_fields(spec, &["preserveUnknownFields"]);
    resolve_schema_at(spec, "/validation/openAPIV3Schema");
    for version in spec.get_mut("versions").and_then(Value::as_array_mut).into_iter().flatten() {
        resolve_fields(version, &["served", "storage", "deprecated"]);
        resolve_schema_at(version, "/schema/openAPIV3Schema");
    }
}

fn resolve_schema_at(parent: &mut Value, pointer: &str) {
    if let Some(schema) = parent.pointer_mut(pointer) {
        resolve_schema(schema);
    }
}

fn resolve_fields(object: &mut Value, keys: &[&str]) {
    for key in keys {
        if let Some(value) = object.get_mut(key) {
            resolve(value);
        }
    }
}

fn resolve(value: &mut Value) {
    if let Some(resolved) = value.as_str().and_then(crds_yaml::resolve_plain).filter(|resolved| !resolved.is_null()) {
        *value = resolved;
    }
}

fn resolve_schema(schema: &mut Value) {
    let Value::Object(keywords) = schema else { return resolve(schema) };
    let mut has_values = false;
    for (keyword, value) in keywords.iter_mut() {
        match (keyword.as_str(), value) {
            ("type", _) => {}
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(resolve_schema),
            ("description" | "title" | "pattern", text) => unresolve(text),
            ("items" | "additionalProperties" | "not", child) => resolve_schema(child),
            ("allOf" | "anyOf" | "oneOf", Value::Array(children)) => children.iter_mut().for_each(resolve_schema),
            ("required" | "x-kubernetes-list-map-keys", Value::Array(keys)) => keys.iter_mut().for_each(unresolve),
            ("x-kubernetes-validations", Value::Array(rules)) => {
                rules.iter_mut().for_each(|rule| resolve_fields(rule, &["optionalOldSelf"]));
            }
            ("default" | "enum", _) => has_values = true,
            (keyword, value) if takes_boolean_or_number(keyword) => resolve(value),
            _ => {}
        }
    }
    if has_values {
        resolve_default_and_choices(schema);
    }
}

fn takes_boolean_or_number(keyword: &str) -> bool {
    matches!(
        keyword,
        "nullable"
            | "uniqueItems"
            | "multipleOf"
            | "x-kubernetes-preserve-unknown-fields"
            | "x-kubernetes-int-or-string"
            | "x-kubernetes-embedded-resource"
    ) || ["min", "max", "exclusive"].iter().any(|start| keyword.starts_with(start))
}

/// A bare `404` or `true` where only text can stand.
fn unresolve(value: &mut Value) {
    if matches!(value, Value::Number(_) | Value::Bool(_)) {
        *value = value.to_string().into();
    }
}

fn resolve_default_and_choices(schema: &mut Value) {
    if let Some(mut default) = schema.get_mut("default").map(Value::take) {
        resolve_instance(&mut default, schema);
        schema["default"] = default;
    }
    if let Some(mut choices) = schema.get_mut("enum").map(Value::take) {
        choices.as_array_mut().into_iter().flatten().for_each(|choice| resolve_instance(choice, schema));
        schema["enum"] = choices;
    }
}

fn resolve_instance(value: &mut Value, schema: &Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| resolve_instance(item, &schema["items"])),
        Value::Object(entries) => {
            for (key, value) in entries {
                resolve_instance(value, schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]));
            }
        }
        _ if matches!(schema["type"].as_str(), Some("boolean" | "integer" | "number")) => resolve(value),
        _ => {}
    }
}
