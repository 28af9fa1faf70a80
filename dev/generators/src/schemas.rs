//! Random definitions, made of the names and texts that trouble generators.

use fastrand::Rng;
use serde_json::{Map, Value, json};

/// How many seeds the build compiles.
pub const COMPILED: u64 = 60;

const KINDS: &[&str] =
    &["Widget", "Option", "Result", "String", "Box", "Vec", "Self", "postgresql", "Map", "Default", "S"];

const KEYS: &[&str] = &[
    "spec",
    "status",
    "name",
    "value",
    "type",
    "self",
    "Self",
    "super",
    "crate",
    "gen",
    "n",
    "on",
    "_",
    "",
    "$ref",
    "ref",
    "@type",
    "3d",
    "a1",
    "a_1",
    "a-1",
    "foo",
    "fooBar",
    "foo_bar",
    "FooBar",
    "foo-bar",
    "foo.bar",
    "fooBarSnake",
    "bar",
    "patch",
    "fooPatch",
    "patchField",
    "list",
    "items",
    "unknownFields",
    "unknown_fields",
    "Metadata",
    "fooNull",
    "new",
    "toFQDNs",
    "IPv4",
    "größe",
    "名前",
    "a b",
    "`",
    "\"\\",
    "*",
    "conditions",
    "labels",
    "selfValue",
    "self_",
    "\u{1b}[2J\u{202e}",
];

const VALUES: &[&str] = &[
    "",
    " ",
    "=",
    "!=",
    "=~",
    "*",
    "Audit",
    "audit",
    "AUDIT",
    "AuditLower",
    "Other",
    "other",
    "OtherValue",
    "1.2",
    "12",
    "V12",
    "-1",
    "1",
    "Self",
    "Self_",
    "None",
    "c++",
    "c#",
    "Empty",
    "é",
    "a\nb",
    "```",
    "True",
    "False",
    "Unknown",
    "\u{9b}2J\u{2066}",
];

const TEXTS: &[&str] = &[
    "word",
    " ",
    "  ",
    "    ",
    "\t",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "```",
    "```rust",
    "~~~",
    "`",
    "``",
    "panic!()",
    "[link]",
    "[a](b)",
    "[a]: b",
    "<b>",
    "</b>",
    "<!--",
    "https://example.com/a_b",
    "://",
    "- ",
    "* ",
    "-",
    "1. ",
    "1.",
    "> ",
    "# ",
    "===",
    "---",
    "|",
    "|-|",
    ":-",
    "\\",
    "&amp;",
    "*/",
    "**",
    "_",
    "é",
    "\u{202e}",
    "\u{a0}",
    "\0",
    "\u{1b}[2J",
    "\u{200f}",
    "[^1]",
    "[ ]",
    "![i]",
];

pub fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

pub fn description(random: &mut Rng) -> String {
    (0..random.usize(0..14)).map(|_| pick(random, TEXTS)).collect()
}

/// A definition with one or two versions. The first is `v1`.
pub fn definition(seed: u64) -> Value {
    let random = &mut Rng::with_seed(seed);
    let versions: Vec<_> = ["v1", "v1beta1"][..random.usize(1..=2)]
        .iter()
        .map(|&name| {
            json!({
                "name": name, "served": true, "storage": name == "v1",
                "deprecated": random.u8(..6) == 0, "deprecationWarning": description(random),
                "subresources": if random.bool() { json!({ "status": {} }) } else { json!({}) },
                "schema": { "openAPIV3Schema": extreme(seed).unwrap_or_else(|| object(random, 0)) },
            })
        })
        .collect();
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "spec": {
            "group": "example.com", "scope": "Namespaced", "versions": versions,
            "names": { "kind": pick(random, KINDS), "plural": "things" },
        },
    })
}

/// The first seeds are as deep as the limits allow, or wider than any bit mask.
fn extreme(seed: u64) -> Option<Value> {
    let holder = |child| json!({ "type": "object", "required": [], "properties": { "a": child } });
    let nest = |levels, wrap: fn(Value) -> Value| {
        (0..levels).fold(holder(json!({ "type": "integer" })), |inner, _| holder(wrap(inner)))
    };
    match seed {
        0 => Some(nest(58, |inner| inner)),
        1 => Some(nest(38, |inner| json!({ "type": "array", "items": inner }))),
        2 => Some(nest(38, |inner| json!({ "type": "object", "additionalProperties": inner }))),
        3 => {
            let properties: Map<_, _> = (0..200).map(|n| (format!("f{n}"), json!({ "type": "integer" }))).collect();
            Some(json!({ "type": "object", "required": ["f7", "f99"], "properties": properties }))
        }
        _ => None,
    }
}

fn object(random: &mut Rng, depth: u8) -> Value {
    // Neighbours in the list are the ones that clash.
    let start = random.usize(..KEYS.len() - 8);
    let keys = if random.bool() { KEYS } else { &KEYS[start..start + 8] };
    let properties: Map<_, _> =
        (0..random.usize(1..7)).map(|_| (pick(random, keys).to_owned(), schema(random, depth + 1))).collect();
    let required: Vec<_> = properties.keys().filter(|_| random.u8(..3) == 0).collect();
    json!({
        "type": "object", "properties": properties, "required": required,
        "x-kubernetes-map-type": if depth > 0 && random.u8(..8) == 0 { "atomic" } else { "granular" },
    })
}

fn schema(random: &mut Rng, depth: u8) -> Value {
    let mut schema = match random.u8(..if depth < 4 { 19 } else { 11 }) {
        0 => json!({ "type": "string" }),
        1 => json!({ "type": "string", "format": "date-time" }),
        2 => json!({ "type": "boolean", "default": true }),
        3 => json!({ "type": "integer", "format": "int32" }),
        4 => json!({ "type": "integer" }),
        5 => json!({ "type": "number" }),
        6 => json!({ "x-kubernetes-int-or-string": true }),
        7 => json!({ "x-kubernetes-preserve-unknown-fields": true }),
        8 => json!({ "type": "object", "x-kubernetes-preserve-unknown-fields": true }),
        9 | 10 => {
            let values: Vec<_> = (0..random.usize(1..9)).map(|_| pick(random, VALUES)).collect();
            json!({ "type": "string", "enum": values })
        }
        11 | 12 => json!({ "type": "array", "items": schema(random, depth + 1) }),
        13 => json!({ "type": "object", "additionalProperties": schema(random, depth + 1) }),
        14 => {
            let mut item = object(random, depth);
            item["properties"]["name"] = json!({ "type": "string" });
            item["required"] = json!(["name"]);
            json!({ "type": "array", "items": item, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] })
        }
        _ => object(random, depth),
    };
    schema["nullable"] = (random.u8(..6) == 0).into();
    schema["description"] = description(random).into();
    schema
}
