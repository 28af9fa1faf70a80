//! `apiVersion`, `kind` and `metadata`, at the root and in embedded resources.

mod content;
mod normalize;

use std::collections::HashSet;

use serde_json::{Map, Value};

pub(crate) use self::content::check_labels_and_annotations;
use self::content::{check_content, check_managers, check_name, text};
pub(crate) use self::normalize::normalize;
use crate::names::Name;
use crate::path::Path;
use crate::schema::{Node, list};
use crate::violation::{Reason, Violation, describe};

/// Reads the metadata of every resource at or below `value` as the server does.
pub(crate) fn normalize_all(value: &mut Value, node: &Node, path: &Path, found: &mut Vec<Violation>) {
    if let (true, Some(metadata)) = (node.is_resource, value.get_mut("metadata")) {
        normalize(metadata, &path.field("metadata"), found);
    }
    normalize_parts(value, node, path, found);
}

/// Normalizes the metadata of embedded resources, where that loses nothing.
pub(crate) fn normalize_embedded(object: &mut Value, root: &Node) {
    if root.contains.resources && !crate::limits::is_too_deep(object) {
        let (mut normalized, mut faults) = (object.clone(), Vec::new());
        normalize_parts(&mut normalized, root, &Path::Root, &mut faults);
        if faults.is_empty() {
            *object = normalized;
        }
    }
}

fn normalize_parts(value: &mut Value, node: &Node, path: &Path, found: &mut Vec<Violation>) {
    match (value, &node.items) {
        _ if !node.contains.resources => {}
        (Value::Object(fields), _) => {
            for (key, field) in fields {
                if let Some((child, path)) = node.child_at(path, key) {
                    normalize_all(field, child, &path, found);
                }
            }
        }
        (Value::Array(items), Some(node)) => {
            for (index, item) in items.iter_mut().enumerate() {
                normalize_all(item, node, &path.index(index), found);
            }
        }
        _ => {}
    }
}

/// Checks normalized metadata, after giving it the name that the server would generate.
pub(crate) fn check_root(
    metadata: &mut Value,
    old: Option<&Value>,
    namespaced: bool,
    name: Name,
    found: &mut Vec<Violation>,
) {
    let path = &Path::Root.field("metadata");
    if !metadata.is_object() {
        *metadata = Map::new().into();
    }
    // The server drops an owner that repeats another in every field.
    if let Some(Value::Array(owners)) = metadata.get_mut("ownerReferences") {
        let mut seen = HashSet::new();
        owners.retain(|owner| seen.insert(owner.clone()));
    }
    if let Some(old) = old {
        check_name(metadata, Name::PathSegment, path, found);
        check_transition(metadata, old, namespaced, path, found);
    } else {
        if let (None, Some(prefix)) = (metadata.get("name"), metadata["generateName"].as_str()) {
            let kept = (0..=58).rev().find_map(|end| prefix.get(..end)).unwrap_or_default();
            metadata["name"] = format!("{kept}xxxxx").into();
        }
        if metadata.get("name").is_none() {
            let message = "required, unless there is a generateName";
            found.push(Violation::new(&path.field("name"), Reason::Required, message));
        }
        check_name(metadata, name, path, found);
    }
    // The server clears the namespace of a cluster-scoped object.
    check_content(metadata, namespaced, path, found);
}

fn check_transition(metadata: &Value, old: &Value, namespaced: bool, path: &Path, found: &mut Vec<Violation>) {
    let differs = |key: &str| metadata.get(key) != old.get(key);
    let changes = |key: &str| metadata.get(key).is_some() && differs(key);
    let replaces = |key: &str| old.get(key).is_some() && changes(key);
    let is_deleting = old.get("deletionTimestamp").is_some();
    for (key, changed) in [
        ("name", differs("name")),
        ("namespace", namespaced && replaces("namespace")),
        ("uid", replaces("uid")),
        ("deletionTimestamp", !is_deleting && changes("deletionTimestamp")),
        ("deletionGracePeriodSeconds", changes("deletionGracePeriodSeconds")),
    ] {
        if changed {
            found.push(Violation::new(&path.field(key), Reason::Invalid, "cannot be changed"));
        }
    }
    if is_deleting {
        let known: HashSet<_> = list(&old["finalizers"]).iter().collect();
        if !list(&metadata["finalizers"]).iter().all(|finalizer| known.contains(finalizer)) {
            let message = "cannot be added to an object that is being deleted";
            found.push(Violation::new(&path.field("finalizers"), Reason::Forbidden, message));
        }
    }
}

/// Checks every resource below `value`.
pub(crate) fn check_embedded(value: &Value, node: &Node, path: &Path, found: &mut Vec<Violation>) {
    let mut visit = |part: &Value, node: &Node, path: &Path| {
        if node.is_resource && part.is_object() {
            check_resource(part, path, found);
        }
        check_embedded(part, node, path, found);
    };
    match (value, &node.items) {
        _ if !node.contains.resources => {}
        (Value::Object(fields), _) => {
            for (key, field) in fields {
                if let Some((child, path)) = node.child_at(path, key) {
                    visit(field, child, &path);
                }
            }
        }
        (Value::Array(items), Some(node)) => {
            items.iter().enumerate().for_each(|(index, item)| visit(item, node, &path.index(index)));
        }
        _ => {}
    }
}

/// Checks the header of an embedded resource.
pub(crate) fn check_resource(resource: &Value, path: &Path, found: &mut Vec<Violation>) {
    let (api_version, kind) = (text(resource, "apiVersion"), text(resource, "kind"));
    for (key, is_valid, expected) in [
        ("apiVersion", !api_version.is_empty() && api_version.matches('/').count() < 2, "VERSION or GROUP/VERSION"),
        ("kind", Name::Kind.accepts(kind), "the name of a kind"),
    ] {
        match resource.get(key) {
            None => found.push(Violation::new(&path.field(key), Reason::Required, "required")),
            Some(value) if !is_valid => {
                let message = format!("must be {expected}, but is {}", describe(value));
                found.push(Violation::new(&path.field(key), Reason::Invalid, message));
            }
            Some(_) => {}
        }
    }

    let (metadata, path) = (&resource["metadata"], &path.field("metadata"));
    check_name(metadata, Name::PathSegment, path, found);
    check_content(metadata, true, path, found);
    // At the root, the server overwrites these two before it looks at them.
    check_managers(metadata, path, found);
    if metadata["generation"].as_i64().is_some_and(i64::is_negative) {
        found.push(Violation::new(&path.field("generation"), Reason::Invalid, "may not be negative"));
    }
}
