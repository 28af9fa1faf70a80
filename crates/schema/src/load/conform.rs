//! Gives each value of a definition the type that belongs in its place, so that `crd()` can always
//! read it.
//!
//! `yes`, `off` and `0644` are converted only where a boolean or a number belongs: a property named
//! `n` or an enum value `on` is meant as text, whichever tool last saved the file.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value};

use crate::InvalidCrd;
use crate::grammar::{self, Expected};

pub(super) fn definition(definition: &mut Value) -> Result<(), InvalidCrd> {
    definition.get_mut("spec").map_or(Ok(()), |spec| conform(spec, grammar::SPEC).map_err(|error| error.under("spec")))
}

fn conform(value: &mut Value, expected: Expected) -> Result<(), InvalidCrd> {
    let (is_right, wanted) = match (expected, &mut *value) {
        (Expected::Text, Value::String(_)) => return Ok(()),
        (Expected::Text, Value::Number(_) | Value::Bool(_)) => {
            *value = value.to_string().into();
            return Ok(());
        }
        (Expected::Schema, _) => return schema(value),
        (Expected::Explicit(expected) | Expected::BetaOnly(expected), _) => return conform(value, *expected),
        // `Crd::from_json` checks names, `schema` sees to its own structure, and no time is kept.
        (Expected::Any | Expected::Name | Expected::Time | Expected::SchemaOrList | Expected::SchemaOrBoolean, _) => {
            return Ok(());
        }
        (Expected::List(item), Value::Array(items)) => {
            let mut items = items.iter_mut().enumerate();
            return items.try_for_each(|(at, value)| conform(value, *item).map_err(|e| e.under(&format!("[{at}]"))));
        }
        (Expected::Map(entry), Value::Object(entries)) => return fields(entries, |_| Some(*entry)),
        (Expected::Fields(known), Value::Object(entries)) => {
            return fields(entries, |key| grammar::field(known, key));
        }
        (Expected::Text, _) => (false, "text"),
        (Expected::List(_), _) => (false, "a list"),
        (Expected::Map(_) | Expected::Fields(_), _) => (false, "a map"),
        // Projects ship a placeholder here for their installer to fill. Go's decoder skips line breaks.
        (Expected::Base64, _) => {
            let text = value.as_str().unwrap_or_default().replace(['\r', '\n'], "");
            *value = if BASE64_STANDARD.decode(&text).is_ok() { text.into() } else { Value::Null };
            return Ok(());
        }
        (Expected::Boolean, _) => (resolve(value).is_boolean(), "true or false"),
        (Expected::Int32, _) => (resolve(value).as_i64().is_some_and(|n| i32::try_from(n).is_ok()), "an integer"),
        (Expected::Int64, _) => (resolve(value).is_i64(), "an integer"),
        (Expected::Number, _) => (resolve(value).is_number(), "a number"),
    };
    if is_right { Ok(()) } else { Err(InvalidCrd::new("", wanted, value)) }
}

/// To the server, a null field is an absent one.
fn fields(entries: &mut Map<String, Value>, expected: impl Fn(&str) -> Option<Expected>) -> Result<(), InvalidCrd> {
    entries.retain(|_, value| !value.is_null());
    for (key, value) in entries {
        if let Some(expected) = expected(key) {
            conform(value, expected).map_err(|error| error.under(key))?;
        }
    }
    Ok(())
}

/// A structure that makes no sense is dropped, which leaves a free-form value there.
fn schema(node: &mut Value) -> Result<(), InvalidCrd> {
    let Value::Object(keywords) = node else {
        *node = Map::new().into();
        return Ok(());
    };
    let (mut has_instances, mut unusable) = (false, Vec::new());
    for (keyword, value) in keywords.iter_mut() {
        let checked = match (keyword.as_str(), value) {
            ("type" | "description", Value::String(_)) => continue,
            ("properties", Value::Object(properties)) => {
                properties.iter_mut().try_for_each(|(key, child)| schema(child).map_err(|error| error.under(key)))
            }
            ("items" | "additionalProperties", child @ Value::Object(_)) => schema(child),
            ("additionalProperties", value) if value.is_boolean() || value.is_string() => {
                conform(value, Expected::Boolean)
            }
            (_, Value::Null)
            | ("type" | "properties" | "items" | "additionalProperties" | "additionalItems" | "dependencies", _) => {
                unusable.push(keyword.clone());
                continue;
            }
            ("default", _) | ("enum", Value::Array(_)) => {
                has_instances = true;
                continue;
            }
            ("enum", value) => Err(InvalidCrd::new("", "a list", value)),
            (other, value) => {
                grammar::field(grammar::KEYWORDS, other).map_or(Ok(()), |expected| conform(value, expected))
            }
        };
        checked.map_err(|error| error.under(keyword))?;
    }
    unusable.iter().for_each(|keyword| drop(keywords.remove(keyword)));
    if has_instances {
        resolve_default_and_choices(node);
    }
    Ok(())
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
        _ if matches!(schema["type"].as_str(), Some("boolean" | "integer" | "number")) => _ = resolve(value),
        _ => {}
    }
}

fn resolve(value: &mut Value) -> &Value {
    // JSON keeps the fraction of `64.0`, which the YAML reader drops.
    let text = value.as_f64().filter(|_| value.is_f64()).map(|float| float.to_string());
    if let Some(resolved) = text.as_deref().or(value.as_str()).and_then(crds_yaml::resolve_plain)
        && !resolved.is_null()
    {
        *value = resolved;
    }
    value
}
