//! Random schemas, and the mutations that bear on their Rust types.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::values::{ENUM_VALUES, KEYS, instance};
use super::{pick, push_or_remove, set_or_remove};

pub fn object(random: &mut Rng, depth: u8) -> Value {
    let mut properties = Map::new();
    for _ in 0..random.usize(1..4) {
        let mut field = schema(random, depth + 1);
        field["nullable"] = (random.u8(..6) == 0).into();
        // A copy of a sibling shares its type, and one with a further field nearly does.
        if let Some(sibling) = properties.values().next().filter(|_| random.bool()) {
            field = Value::clone(sibling);
            if field["properties"].is_object() && random.bool() {
                field["properties"]["further"] = json!({ "type": "string" });
            }
        }
        properties.insert(pick(random, KEYS).into(), field);
    }
    let required = Vec::from_iter(properties.keys().filter(|_| random.u8(..3) == 0).cloned());
    let merging = if random.u8(..6) == 0 { "atomic" } else { "granular" };
    json!({ "type": "object", "properties": properties, "required": required, "x-kubernetes-map-type": merging })
}

fn schema(random: &mut Rng, depth: u8) -> Value {
    let text = json!({ "type": "string" });
    match random.u8(..if depth < 3 { 22 } else { 13 }) {
        0 | 1 => text,
        2 => json!({ "type": "string", "format": "date-time" }),
        3 => json!({ "type": "boolean" }),
        4 => json!({ "type": "integer", "format": "int32" }),
        5 => json!({ "type": "integer" }),
        6 => json!({ "type": "number" }),
        7 => json!({ "x-kubernetes-int-or-string": true }),
        8 => json!({ "x-kubernetes-preserve-unknown-fields": true }),
        9 => json!({ "type": "object", "x-kubernetes-preserve-unknown-fields": random.bool() }),
        10 | 11 => json!({ "type": "string", "enum": [pick(random, ENUM_VALUES), pick(random, ENUM_VALUES)] }),
        // These are, or are one field away from, types that `crds` has ready-made.
        12 => {
            let mut requirement = json!({
                "type": "object", "required": ["key", "operator"], "properties": { "key": text, "operator": text },
            });
            requirement["properties"][pick(random, &["values", "foo"])] = json!({ "type": "array", "items": text });
            let status = json!({ "type": "string", "enum": ["True", "False", "Unknown"] });
            pick(random, &[requirement, status])
        }
        13 | 14 => json!({ "type": "array", "items": schema(random, depth + 1) }),
        15 => json!({ "type": "object", "additionalProperties": schema(random, depth + 1) }),
        16 => {
            let mut item = object(random, depth);
            item["properties"]["type"] = text.clone();
            item["properties"]["status"] = text;
            item["required"] = json!(["type", "status"]);
            json!({ "type": "array", "items": item, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["type"] })
        }
        _ => object(random, depth),
    }
}

/// `other` is a schema from elsewhere in the set.
pub fn mutate(node: &mut Value, other: &Value, random: &mut Rng) {
    match random.u8(..12) {
        0 => *node = schema(random, 2),
        1 => set_or_remove(node, "nullable", &json!([true]), random),
        2 => {
            let default = json!([instance(node, random)]);
            set_or_remove(node, "default", &default, random);
        }
        3 => retype(node, random),
        4 if node["x-kubernetes-map-type"] == "atomic" => node["x-kubernetes-map-type"] = "granular".into(),
        _ if node["type"] == "array" => mutate_list(node, random),
        _ if node["type"] == "string" => push_or_remove(node, "enum", pick(random, ENUM_VALUES).into(), random),
        4 | 5 if node["type"] == "object" => {
            let (keyword, choices) = pick(
                random,
                &[
                    ("x-kubernetes-map-type", json!(["atomic", "granular"])),
                    ("x-kubernetes-preserve-unknown-fields", json!([true])),
                    ("x-kubernetes-embedded-resource", json!([true])),
                    ("additionalProperties", json!([true, false, { "type": "string" }])),
                ],
            );
            set_or_remove(node, keyword, &choices, random);
        }
        _ if node["type"] == "object" || node["x-kubernetes-preserve-unknown-fields"] == true => {
            mutate_fields(node, other, random);
        }
        _ => {}
    }
}

pub fn mutate_root(root: &mut Value, other: &Value, random: &mut Rng) {
    match random.u8(..6) {
        0 => {
            let name = |limit| json!({ "name": { "type": "string", "maxLength": limit } });
            set_or_remove(&mut root["properties"]["metadata"], "properties", &json!([name(2), name(20)]), random);
        }
        1 => super::keywords::mutate(root, random),
        2 => root["properties"]["spec"] = schema(random, 2),
        _ => mutate_fields(root, other, random),
    }
}

fn mutate_fields(node: &mut Value, other: &Value, random: &mut Rng) {
    let declared = node["properties"].as_object().into_iter().flatten().map(|(key, _)| key.clone());
    let declared = Vec::from_iter(declared.filter(|key| key != "metadata"));
    let key = pick(random, KEYS).to_owned();
    match random.u8(..8) {
        0 if !declared.is_empty() => drop(node["properties"].as_object_mut().unwrap().remove(&pick(random, &declared))),
        1 | 2 if !declared.is_empty() => push_or_remove(node, "required", pick(random, &declared).into(), random),
        3 => {
            node["properties"][&key] = schema(random, 2);
            push_or_remove(node, "required", key.into(), random);
        }
        4 if !declared.is_empty() => {
            node["properties"][pick(random, &declared)] = node["properties"][pick(random, &declared)].clone();
        }
        5 if other["properties"]["metadata"].is_null() => node["properties"][key] = other.clone(),
        _ => node["properties"][key] = schema(random, 2),
    }
}

fn mutate_list(node: &mut Value, random: &mut Rng) {
    let keys = node["items"]["properties"].as_object().into_iter().flatten().map(|(key, _)| key.clone());
    let keys = Vec::from_iter(keys.filter(|_| random.bool()));
    node.as_object_mut().unwrap().remove("x-kubernetes-list-map-keys");
    if keys.is_empty() {
        node["x-kubernetes-list-type"] = pick(random, &["atomic", "set"]).into();
    } else {
        node["x-kubernetes-list-type"] = "map".into();
        node["x-kubernetes-list-map-keys"] = keys.into();
    }
}

/// Changes the type, and keeps the other keywords.
fn retype(node: &mut Value, random: &mut Rng) {
    let keywords = node.as_object_mut().unwrap();
    let was_typed = keywords.remove("type").is_some_and(|ty| ty != "object" && ty != "array");
    keywords.remove("x-kubernetes-int-or-string");
    keywords.remove("format");
    match random.u8(..if was_typed { 5 } else { 1 }) {
        0 => node["x-kubernetes-preserve-unknown-fields"] = true.into(),
        1 => node["x-kubernetes-int-or-string"] = true.into(),
        _ => node["type"] = pick(random, &["string", "integer", "number"]).into(),
    }
}
