//! The keywords that say how server-side apply merges a list or a map.

use std::collections::HashSet;

use serde_json::Value;

use super::{Faults, is_set, suggestion, texts};
use crate::path::Path;
use crate::violation::quote;

const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";

pub(super) fn check(node: &Value, path: &Path, faults: &mut Faults) {
    faults.one_of(node, LIST_TYPE, &["atomic", "map", "set"], path);
    faults.one_of(node, MAP_TYPE, &["atomic", "granular"], path);
    for (keyword, ty) in [(LIST_TYPE, "array"), (MAP_TYPE, "object")] {
        if node.get(keyword).is_some() && node["type"] != ty {
            faults.invalid(&path.field("type"), format!("must be {ty:?}, since {keyword} is set"));
        }
    }
    let list_type = node[LIST_TYPE].as_str();
    if is_set(&node[LIST_KEYS]) && list_type != Some("map") {
        faults.invalid(&path.field(LIST_TYPE), format!("must be \"map\", since {LIST_KEYS} is set"));
    }
    let items = &node["items"];
    match list_type {
        _ if !items.is_object() => return,
        Some("set") => check_set_items(items, &path.field("items"), faults),
        Some("map") => check_keys(node, path, faults),
        _ => return,
    }
    if items["nullable"] == true {
        faults.forbidden(&path.field("items").field("nullable"), "cannot be true in a set or a keyed list");
    }
}

/// An item of a set is its own key, so it cannot have parts with other owners.
fn check_set_items(items: &Value, path: &Path, faults: &mut Faults) {
    let keyword = match items["type"].as_str() {
        Some("object") if items[MAP_TYPE] != "atomic" => MAP_TYPE,
        Some("array") if items.get(LIST_TYPE).is_some_and(|list_type| list_type != "atomic") => LIST_TYPE,
        _ => return,
    };
    faults.invalid(&path.field(keyword), "must be \"atomic\" in the items of a set");
}

fn check_keys(node: &Value, path: &Path, faults: &mut Faults) {
    let (items, items_path, keys_path) = (&node["items"], path.field("items"), path.field(LIST_KEYS));
    if !is_set(&node[LIST_KEYS]) {
        faults.required(&keys_path, "required in a list of the type \"map\"");
    }
    if items["type"] != "object" {
        return faults.invalid(&items_path.field("type"), "must be \"object\" in a list of the type \"map\"");
    }
    let (mut seen, required): (HashSet<_>, HashSet<_>) = (HashSet::new(), texts(&items["required"]).collect());
    let properties = items_path.field("properties");
    for (index, key) in texts(&node[LIST_KEYS]).enumerate() {
        let (property, path) = (&items["properties"][key], properties.key(key));
        if !seen.insert(key) {
            faults.invalid(&keys_path.index(index), format!("repeats {}", quote(key)));
        } else if property.is_null() {
            let message = format!("the items have no property {}{}", quote(key), suggestion(key, items));
            faults.invalid(&keys_path.index(index), message);
        } else if property["type"] == "array" || property["type"] == "object" {
            faults.invalid(&path.field("type"), "must be a scalar type, since this is a key of its list");
        } else if property["nullable"] == true {
            faults.forbidden(&path.field("nullable"), "cannot be true, since this is a key of its list");
        } else if !required.contains(key) && property.get("default").is_none() {
            faults.required(&path, "must be required or have a default, since it is a key of its list");
        }
    }
}
