//! Rewrites an `apiextensions.k8s.io/v1beta1` definition as the v1 one that behaves the same.

use serde_json::{Map, Value, json};

use super::PRESERVE;

pub(super) fn upgrade(definition: &mut Value) {
    let Some(spec) = definition.get_mut("spec").and_then(Value::as_object_mut) else { return };
    // Unlike v1, v1beta1 prunes nothing unless asked to.
    let preserve = spec.remove("preserveUnknownFields") != Some(false.into());
    let sole_version = spec.remove("version");
    let shared = [
        ("schema", spec.remove("validation")),
        ("subresources", spec.remove("subresources")),
        ("additionalPrinterColumns", spec.remove("additionalPrinterColumns")),
    ];
    spec.entry("scope").or_insert("Namespaced".into());
    if let Some(conversion) = spec.get_mut("conversion").and_then(Value::as_object_mut) {
        upgrade_conversion(conversion);
    }
    let versions = spec.entry("versions").or_insert(Value::Null);
    if versions.as_array().is_none_or(Vec::is_empty) {
        *versions = json!([{ "name": sole_version, "served": true, "storage": true }]);
    }
    for version in versions.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        for (field, value) in &shared {
            if let (Some(value), None | Some(Value::Null)) = (value, version.get(*field)) {
                version.insert((*field).to_owned(), value.clone());
            }
        }
        upgrade_version(version, preserve);
    }
}

fn upgrade_version(version: &mut Map<String, Value>, preserve: bool) {
    let columns = version.get_mut("additionalPrinterColumns").and_then(Value::as_array_mut);
    for column in columns.into_iter().flatten().filter_map(Value::as_object_mut) {
        if let Some(path) = column.remove("JSONPath") {
            column.insert("jsonPath".to_owned(), path);
        }
    }
    let written = version.get_mut("schema").and_then(|schema| schema.get_mut("openAPIV3Schema"));
    let mut schema = written.map(Value::take).filter(|schema| !schema.is_null()).unwrap_or(json!({ PRESERVE: true }));
    if let Some(root) = schema.as_object_mut() {
        root.insert("type".to_owned(), "object".into());
        make_structural(&mut schema, preserve);
        // v1 lets a definition say next to nothing about the root's metadata.
        if let Some(metadata) = schema.pointer_mut("/properties/metadata").and_then(Value::as_object_mut) {
            metadata.retain(|keyword, _| keyword == "properties");
            metadata.insert("type".to_owned(), "object".into());
            if let Some(Value::Object(fields)) = metadata.get_mut("properties") {
                fields.retain(|field, _| field == "name" || field == "generateName");
            }
        }
    }
    version.insert("schema".to_owned(), json!({ "openAPIV3Schema": schema }));
}

/// v1 wants a type on every node, and a marker on each one that keeps unknown fields.
fn make_structural(schema: &mut Value, preserve: bool) {
    let Value::Object(node) = schema else { return };
    let is_free = [PRESERVE, "x-kubernetes-int-or-string"].iter().any(|marker| node.contains_key(*marker));
    if !node.contains_key("type") && !is_free {
        let implied = [("properties", "object"), ("additionalProperties", "object"), ("items", "array")];
        match implied.into_iter().find(|(keyword, _)| node.contains_key(*keyword)) {
            Some((_, ty)) => node.insert("type".to_owned(), ty.into()),
            None if node.get("anyOf").is_some_and(is_int_or_string) => {
                node.remove("anyOf");
                node.insert("x-kubernetes-int-or-string".to_owned(), true.into())
            }
            None => node.insert(PRESERVE.to_owned(), true.into()),
        };
    }
    match node.get("type").and_then(Value::as_str) {
        Some("array") => drop(node.entry("items").or_insert(json!({}))),
        Some("object") if preserve && !node.contains_key("additionalProperties") => {
            node.insert(PRESERVE.to_owned(), true.into());
        }
        _ => {}
    }
    for (keyword, value) in node {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => {
                properties.values_mut().for_each(|child| make_structural(child, preserve));
            }
            ("items" | "additionalProperties", child) => make_structural(child, preserve),
            _ => {}
        }
    }
}

fn is_int_or_string(any_of: &Value) -> bool {
    let (integer, string) = (json!({ "type": "integer" }), json!({ "type": "string" }));
    *any_of == json!([integer, string]) || *any_of == json!([string, integer])
}

fn upgrade_conversion(conversion: &mut Map<String, Value>) {
    let review_versions = conversion.remove("conversionReviewVersions").unwrap_or(json!(["v1beta1"]));
    if let Some(client) = conversion.remove("webhookClientConfig") {
        let webhook = json!({ "clientConfig": client, "conversionReviewVersions": review_versions });
        conversion.insert("webhook".to_owned(), webhook);
    }
}
