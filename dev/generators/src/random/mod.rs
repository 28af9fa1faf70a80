//! Small sets of definitions, and mutations of them. Few keys and values are used, so that names often clash
//! and types are often shared.

mod keywords;
mod settings;
mod structure;
pub mod values;

use crds_diff::Diff;
use crds_schema::Crd;
use fastrand::Rng;
use serde_json::{Value, json};

const SCHEMA: &str = "/schema/openAPIV3Schema";

/// One or two kinds, each with one or two versions. The first is the `Widget`, and every kind has a `v1`.
pub fn definitions(random: &mut Rng) -> Value {
    let mut root = json!({ "type": "object", "properties": { "metadata": { "type": "object" } } });
    for key in ["spec", "status", "foo"] {
        if random.u8(..5) < if key == "spec" { 4 } else { 2 } {
            root["properties"][key] = structure::object(random, 0);
        }
    }
    let mut set = json!([{
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "spec": {
            "group": "example.com", "scope": "Namespaced", "names": { "kind": "Widget", "plural": "widgets" },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": root } }],
        },
    }]);
    if random.u8(..3) == 0 {
        settings::add_version(&mut set[0], "v1beta1");
    }
    if random.u8(..4) == 0 {
        settings::add_kind(&mut set, random);
    }
    for _ in 0..random.usize(..12) {
        mutate(&mut set, random);
    }
    set
}

/// Makes one change, which may turn out to change nothing.
pub fn mutate(set: &mut Value, random: &mut Rng) {
    if random.u8(..7) == 0 {
        return settings::mutate(set, random);
    }
    let nodes = nodes(set);
    let [target, other] = [(); 2].map(|()| &nodes[random.usize(..nodes.len())]);
    let [old, other] = [target, other].map(|pointer| set.pointer(pointer).unwrap().clone());
    let mut new = old.clone();
    if target.ends_with(SCHEMA) {
        structure::mutate_root(&mut new, &other, random);
    } else if random.bool() {
        structure::mutate(&mut new, &other, random);
    } else {
        keywords::mutate(&mut new, random);
    }
    // A change to a Go type shows wherever that type is used.
    let is_everywhere = random.u8(..3) == 0;
    let alike = nodes.iter().filter(|&node| node == target || (is_everywhere && set.pointer(node) == Some(&old)));
    for pointer in Vec::from_iter(alike) {
        *set.pointer_mut(pointer).unwrap() = new.clone();
    }
}

/// The JSON pointer of every schema, apart from those of `metadata` and those inside junctors.
pub fn nodes(set: &Value) -> Vec<String> {
    let mut pointers = Vec::new();
    for (index, definition) in list(set).iter().enumerate() {
        let versions = 0..list(&definition["spec"]["versions"]).len();
        pointers.extend(versions.map(|version| format!("/{index}/spec/versions/{version}{SCHEMA}")));
    }
    let mut next = 0;
    while let Some(parent) = pointers.get(next).cloned() {
        let node = set.pointer(&parent).unwrap();
        let keys = node["properties"].as_object().into_iter().flatten().filter(|(key, _)| *key != "metadata");
        pointers.extend(keys.map(|(key, _)| format!("{parent}/properties/{key}")));
        let contents = ["items", "additionalProperties"].into_iter().filter(|keyword| node[keyword].is_object());
        pointers.extend(contents.map(|keyword| format!("{parent}/{keyword}")));
        next += 1;
    }
    pointers
}

pub fn crds(set: &Value) -> Vec<Crd> {
    list(set).iter().map(|definition| Crd::from_json(definition.clone()).unwrap()).collect()
}

pub fn diff(old: &Value, new: &Value) -> Diff {
    Diff::between(crds(old), crds(new))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// Sets a key to one of a JSON list of values, or removes it.
fn set_or_remove(holder: &mut Value, key: &str, choices: &Value, random: &mut Rng) {
    if holder.get(key).is_some() && random.bool() {
        holder.as_object_mut().unwrap().remove(key);
    } else {
        holder[key] = pick(random, list(choices));
    }
}

/// Puts an item in the list under a key, or takes one out.
fn push_or_remove(holder: &mut Value, key: &str, item: Value, random: &mut Rng) {
    let mut items = list(&holder[key]).to_vec();
    if !items.is_empty() && (items.contains(&item) || random.u8(..3) == 0) {
        items.remove(random.usize(..items.len()));
    } else {
        items.push(item);
    }
    holder[key] = items.into();
}
