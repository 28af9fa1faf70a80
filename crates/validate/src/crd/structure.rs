//! Whether a schema is structural: each value has one type, declared outside `allOf`, `anyOf`,
//! `oneOf` and `not`, which may only narrow down what is declared.

use serde_json::{Value, json};

use super::{Faults, entries, is_set, keywords, merging, suggestion};
use crate::path::Path;
use crate::schema::list;

const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

/// The fields that every resource has, with their types.
const HEADER: [(&str, &str); 3] = [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")];

/// What a part of a junctor may not say.
const DECLARING: [&str; 13] = [
    "default",
    "additionalProperties",
    "type",
    "title",
    "description",
    "nullable",
    EMBEDDED,
    INT_OR_STRING,
    PRESERVE,
    "x-kubernetes-list-type",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-map-type",
    "x-kubernetes-validations",
];

/// Where a node is, as far as that limits what it may say.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Root,
    Body,
    /// In the header of the root.
    RootHeader,
    /// In the header of an embedded resource.
    EmbeddedHeader,
    /// In a map there, such as `labels`.
    EmbeddedHeaderMap,
}

pub(super) fn check(root: &Value, path: &Path, faults: &mut Faults) {
    if root["nullable"] == true {
        faults.forbidden(&path.field("nullable"), "cannot be true at the root");
    }
    check_root_metadata(&root["properties"]["metadata"], &path.field("properties").key("metadata"), faults);
    for_each_part(root, path, &mut |part, path| check_declared(part, root, path, faults));
    check_node(root, Place::Root, path, faults);
}

/// The server checks a write to `/status` by the schema of `status` alone, which these would escape.
pub(super) fn check_root_for_status(root: &Value, path: &Path, faults: &mut Faults) {
    let whole_object = ["allOf", "anyOf", "oneOf", "not", "enum", "default", "minProperties", "maxProperties"];
    let keywords = whole_object.into_iter().chain([EMBEDDED, INT_OR_STRING, "x-kubernetes-map-type"]);
    let unusable = ["definitions", "patternProperties", "x-kubernetes-list-map-keys"];
    for keyword in keywords.chain(unusable).filter(|keyword| root.get(keyword).is_some()) {
        faults.invalid(&path.field(keyword), "cannot be at the root of a version with the status subresource");
    }
}

fn check_node(node: &Value, place: Place, path: &Path, faults: &mut Faults) {
    keywords::check(node, path, faults);
    merging::check(node, path, faults);
    check_type(node, place, path, faults);
    check_place(node, place, path, faults);
    let is_resource = place == Place::Root || node[EMBEDDED] == true;
    if is_resource {
        check_resource(node, path, faults);
    }
    check_junctors(node, path, faults);

    for (key, property) in entries(&node["properties"]) {
        let place = match place {
            Place::Root | Place::Body if !is_resource || HEADER.iter().all(|(name, _)| *name != key) => Place::Body,
            Place::Root => Place::RootHeader,
            Place::Body => Place::EmbeddedHeader,
            within_header => within_header,
        };
        check_node(property, place, &path.field("properties").key(key), faults);
    }
    for keyword in ["items", "additionalProperties"].into_iter().filter(|keyword| node[keyword].is_object()) {
        let place = match (place, keyword) {
            (Place::Root, _) => Place::Body,
            (Place::EmbeddedHeader, "additionalProperties") => Place::EmbeddedHeaderMap,
            _ => place,
        };
        check_node(&node[keyword], place, &path.field(keyword), faults);
    }
}

fn check_junctors(node: &Value, path: &Path, faults: &mut Faults) {
    // Generators write this beside `x-kubernetes-int-or-string`, in either of two places.
    let is_int_or_string = |any_of: &&Value| **any_of == json!([{"type": "integer"}, {"type": "string"}]);
    let places = [node.get("anyOf"), node["allOf"][0].get("anyOf")];
    let excused: Vec<_> = places.into_iter().flatten().filter(is_int_or_string).flat_map(list).collect();
    for_each_part(node, path, &mut |part, path| check_part(part, &excused, path, faults));
}

/// A schema at any depth within a junctor.
fn check_part(part: &Value, excused: &[&Value], path: &Path, faults: &mut Faults) {
    if excused.iter().any(|other| std::ptr::eq(*other, part)) {
        return;
    }
    keywords::check(part, path, faults);
    let says = |keyword: &&str| match (*keyword, &part[keyword]) {
        ("default" | "additionalProperties", Value::Object(_)) | ("default", Value::Array(_)) => true,
        ("additionalProperties", allows) => *allows == true,
        (_, value) => is_set(value),
    };
    for keyword in DECLARING.into_iter().filter(says) {
        faults.forbidden(&path.field(keyword), "cannot be within allOf, anyOf, oneOf or not");
    }
    for (key, property) in entries(&part["properties"]) {
        let properties = path.field("properties");
        if key == "metadata" {
            faults.forbidden(&properties.key(key), "cannot be within allOf, anyOf, oneOf or not");
        }
        check_part(property, excused, &properties.key(key), faults);
    }
    if part["items"].is_object() {
        check_part(&part["items"], excused, &path.field("items"), faults);
    }
    for_each_part(part, path, &mut |part, path| check_part(part, excused, path, faults));
}

fn for_each_part(node: &Value, path: &Path, visit: &mut dyn FnMut(&Value, &Path)) {
    for keyword in ["allOf", "anyOf", "oneOf"] {
        for (index, part) in list(&node[keyword]).iter().enumerate() {
            visit(part, &path.field(keyword).index(index));
        }
    }
    if let Some(part) = node.get("not") {
        visit(part, &path.field("not"));
    }
}

/// A junctor may name only what is declared outside it. The server checks just those of the root.
fn check_declared(part: &Value, declared: &Value, path: &Path, faults: &mut Faults) {
    for_each_part(part, path, &mut |part, path| check_declared(part, declared, path, faults));
    let mut descend = |part: &Value, outside: &Value, path: &Path, hint: &str| match outside {
        Value::Object(_) => check_declared(part, outside, path, faults),
        _ => faults.required(path, format!("must also be declared outside allOf, anyOf, oneOf and not{hint}")),
    };
    if part["items"].is_object() {
        descend(&part["items"], &declared["items"], &path.field("items"), "");
    }
    for (key, property) in entries(&part["properties"]) {
        descend(property, &declared["properties"][key], &path.field("properties").key(key), &suggestion(key, declared));
    }
}

fn check_type(node: &Value, place: Place, path: &Path, faults: &mut Faults) {
    let (is_embedded, preserves) = (node[EMBEDDED] == true, node[PRESERVE] == true);
    let is_int_or_string = node[INT_OR_STRING] == true;
    match node["type"].as_str() {
        Some("object") => {}
        _ if is_embedded => faults.invalid(&path.field("type"), "must be \"object\" in an embedded resource"),
        Some(_) if place == Place::Root => faults.invalid(&path.field("type"), "must be \"object\" at the root"),
        Some("array") if !node["items"].is_object() && list(&node["items"]).is_empty() => {
            faults.required(&path.field("items"), "required in a list");
        }
        None if !is_int_or_string && !preserves => {
            faults.required(&path.field("type"), format!("required, unless {PRESERVE} or {INT_OR_STRING} is true"));
        }
        _ => {}
    }
    for keyword in [PRESERVE, EMBEDDED].into_iter().filter(|keyword| is_int_or_string && node[keyword] == true) {
        faults.invalid(&path.field(keyword), format!("cannot be true together with {INT_OR_STRING}"));
    }
}

fn check_place(node: &Value, place: Place, path: &Path, faults: &mut Faults) {
    let default = path.field("default");
    match (place, node.get("default")) {
        (Place::Root | Place::Body, _) => return,
        (Place::RootHeader, Some(_)) => {
            faults.forbidden(&default, "cannot be set in the root's apiVersion, kind or metadata")
        }
        (Place::EmbeddedHeaderMap, Some(_)) => {
            faults.forbidden(&default, "cannot be set in the values of a map in metadata")
        }
        (Place::EmbeddedHeader, _) | (_, None) => {}
    }
    if node[EMBEDDED] == true {
        faults.forbidden(&path.field(EMBEDDED), "cannot be true within apiVersion, kind or metadata");
    }
}

/// The root, or an embedded resource.
fn check_resource(node: &Value, path: &Path, faults: &mut Faults) {
    if node.get("additionalProperties").is_some() {
        faults.forbidden(&path.field("additionalProperties"), "cannot be at the root or in an embedded resource");
    }
    let properties = path.field("properties");
    for (key, ty) in HEADER {
        if node["properties"].get(key).is_some_and(|property| property["type"] != ty) {
            faults.invalid(&properties.key(key).field("type"), format!("must be {ty:?}"));
        }
    }
    if node[EMBEDDED] == true && node[PRESERVE] != true && !is_set(&node["properties"]) {
        faults.required(&properties, format!("required in an embedded resource, unless {PRESERVE} is true"));
    }
}

fn check_root_metadata(metadata: &Value, path: &Path, faults: &mut Faults) {
    let message = "the root's metadata may declare nothing but its type, name and generateName";
    for (keyword, value) in entries(metadata) {
        match keyword {
            "type" | "default" | "example" | "externalDocs" => {}
            "enum" | "allOf" | "anyOf" | "oneOf" | "items" | "definitions" | "patternProperties" if !is_set(value) => {}
            "properties" => {
                for (key, _) in entries(value).filter(|(key, _)| !matches!(*key, "name" | "generateName")) {
                    faults.forbidden(&path.field(keyword).key(key), message);
                }
            }
            _ => faults.forbidden(&path.field(keyword), message),
        }
    }
}
