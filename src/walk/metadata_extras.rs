//! k8s-openapi's metadata has no room for unknown fields. So the root keeps them, as the *extras* under the
//! key `metadata` of its own unknown fields, and they are put back when it is written.

use std::any::Any;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta;
use serde_json::{Map, Value};

use super::place::Place;
use super::{Replacement, Struct, View, member};

/// The lists of structs in metadata.
const LISTS: [&str; 2] = ["managedFields", "ownerReferences"];

/// The keys that tell the items of those lists apart, so that extras follow an item that has moved.
const ITEM_KEYS: [&str; 6] = ["kind", "manager", "name", "operation", "subresource", "uid"];

/// The extras of one struct of metadata, from the entries that it had no field for.
pub(super) fn extras_of(value: &dyn Struct, mut unknown: Map<String, Value>, place: &Place<'_>) -> Value {
    if place.is_item() {
        unknown.extend(ITEM_KEYS.iter().filter_map(|&key| Some((key.to_owned(), member(value, key)?.to_json()))));
    }
    unknown.into()
}

/// The extras of a List's `ListMeta`, which is walked as a replacement since its fields vary with the release.
pub(super) fn replaced_extras(value: &dyn Replacement, read: Value) -> Option<Value> {
    let Value::Object(mut read) = read else { return None };
    let held = (value as &dyn Any).is::<ListMeta>().then(|| value.to_json().ok())??;
    read.retain(|key, value| !value.is_null() && held.get(key).is_none());
    (!read.is_empty()).then(|| read.into())
}

/// The JSON of metadata with its extras put back.
pub(super) fn with_extras(metadata: View<'_>, extras: &Value) -> Value {
    let mut json = metadata.to_json();
    put_back(&mut json, extras, &Place::ROOT, &mut Vec::new());
    json
}

/// The paths at which the extras are put back.
pub(super) fn extra_paths(metadata: View<'_>, extras: &Value, place: &Place<'_>) -> Vec<String> {
    let mut paths = Vec::new();
    put_back(&mut metadata.to_json(), extras, place, &mut paths);
    paths
}

fn put_back(json: &mut Value, extras: &Value, place: &Place<'_>, paths: &mut Vec<String>) {
    let (Value::Object(fields), Value::Object(extras)) = (json, extras) else { return };
    for (key, extra) in extras {
        let place = place.key(key);
        match (fields.get_mut(key), extra) {
            (Some(Value::Array(items)), Value::Array(extras)) => {
                for (index, item) in items.iter_mut().enumerate() {
                    let is_its = |extra: &&Value| ITEM_KEYS.iter().all(|key| item[key] == extra[key]);
                    if let Some(extra) = extras.iter().find(is_its) {
                        put_back(item, extra, &place.item(index), paths);
                    }
                }
            }
            (None, _) if !LISTS.contains(&key.as_str()) => {
                fields.insert(key.clone(), extra.clone());
                paths.push(place.to_string());
            }
            _ => {}
        }
    }
}
