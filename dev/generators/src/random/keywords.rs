//! The mutations that only narrow or widen a type's values.

use fastrand::Rng;
use serde_json::{Value, json};

use super::values::KEYS;
use super::{list, pick, push_or_remove, set_or_remove};

pub fn mutate(node: &mut Value, random: &mut Rng) {
    match random.u8(..8) {
        0 | 1 => {
            let branch = branch(node, random);
            match pick(random, &["allOf", "anyOf", "anyOf", "oneOf", "oneOf", "not"]) {
                "not" => set_or_remove(node, "not", &json!([branch]), random),
                junctor => push_or_remove(node, junctor, branch, random),
            }
        }
        2 | 3 => mutate_rules(node, random),
        _ => {
            let (keyword, choices) = keyword(node, random);
            set_or_remove(node, &keyword, &choices, random);
        }
    }
}

/// A keyword that suits the node, with a list of values for it.
fn keyword(node: &Value, random: &mut Rng) -> (String, Value) {
    let text = json!({ "minLength": [0, 1, 2], "maxLength": [1, 3, 30], "pattern": ["^a", "[a-z]"] });
    let number = json!({
        "minimum": [0, 1, 2], "maximum": [1, 5, 4e9], "exclusiveMinimum": [true, false], "exclusiveMaximum": [true],
        "multipleOf": [2, 5], "enum": [[1, 2], [2, 1.0], [1, 2, 5]],
    });
    let table = match node["type"].as_str() {
        Some("string") if random.u8(..4) == 0 => json!({ "format": ["date-time", "date", "hostname"] }),
        Some("integer") if random.u8(..4) == 0 => json!({ "format": ["int32", "int64"] }),
        Some("string") => text,
        Some("integer" | "number") => number,
        Some("array") => {
            json!({ "minItems": [0, 1], "maxItems": [1, 2], "x-kubernetes-preserve-unknown-fields": [true] })
        }
        Some("object") => json!({ "minProperties": [0, 1, 2], "maxProperties": [1, 2, 3], "required": [["foo"], []] }),
        _ => pick(random, &[text, number]),
    };
    pick(random, &Vec::from_iter(table.as_object().unwrap().clone()))
}

fn some_key(node: &Value, random: &mut Rng) -> String {
    let declared = Vec::from_iter(node["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str()));
    pick(random, if declared.is_empty() { KEYS } else { &declared }).to_owned()
}

fn branch(node: &Value, random: &mut Rng) -> Value {
    let key = some_key(node, random);
    match random.u8(..4) {
        0 | 1 if node["type"] == "object" => json!({ "required": [key] }),
        2 if node["properties"][&key].is_object() => {
            json!({ "properties": { &key: branch(&node["properties"][&key], random) } })
        }
        3 if random.bool() => json!({ "not": branch(node, random) }),
        _ => match keyword(node, random) {
            (keyword, _) if keyword == "format" || keyword.starts_with("x-") => json!({}),
            (keyword, choices) => json!({ keyword: pick(random, list(&choices)) }),
        },
    }
}

fn mutate_rules(node: &mut Value, random: &mut Rng) {
    const RULES: &str = "x-kubernetes-validations";
    if !list(&node[RULES]).is_empty() && random.bool() {
        let (key, choices) = pick(
            random,
            &[
                ("optionalOldSelf", json!([true, false])),
                ("message", json!(["too odd", "too even"])),
                ("messageExpression", json!(["'odd'"])),
                ("reason", json!(["FieldValueForbidden", "FieldValueInvalid"])),
                ("fieldPath", json!([".foo"])),
                ("rule", json!(["string(self) != 'a b'", "string(self) != 'a  b'"])),
            ],
        );
        return set_or_remove_part(&mut node[RULES][0], key, &choices, random);
    }
    let key = some_key(node, random).replace('-', "__dash__");
    let rule = match node["type"].as_str() {
        _ if random.u8(..4) == 0 => "oldSelf == oldSelf && false".to_owned(),
        Some("object") if node["properties"].is_object() => format!("{}has(self.{key})", pick(random, &["", "!"])),
        Some("string") => "string(self) != 'a b'".to_owned(),
        Some("array") => "size(self) < 2".to_owned(),
        _ => "self == self".to_owned(),
    };
    push_or_remove(node, RULES, json!({ "rule": rule }), random);
}

/// A rule keeps its expression.
fn set_or_remove_part(rule: &mut Value, key: &str, choices: &Value, random: &mut Rng) {
    if key == "rule" {
        rule[key] = pick(random, list(choices));
    } else {
        set_or_remove(rule, key, choices, random);
    }
}
