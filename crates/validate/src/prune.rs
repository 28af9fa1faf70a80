//! Removes and reports the fields that a schema doesn't declare.

use crds_schema::Additional;
use serde_json::Value;

use crate::path::Path;
use crate::schema::Node;
use crate::violation::Violation;

pub(crate) const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

pub(crate) fn prune(value: &mut Value, node: &Node, found: &mut Vec<Violation>) {
    walk(value, Some(node), false, &Path::Root, found);
}

/// `preserving` is how `x-kubernetes-preserve-unknown-fields` passes from a list to its items.
fn walk(value: &mut Value, node: Option<&Node>, preserving: bool, path: &Path, found: &mut Vec<Violation>) {
    let preserving = preserving || node.is_some_and(|node| node.preserves_unknown);
    match value {
        Value::Array(items) => {
            let node = node.and_then(|node| node.items.as_deref());
            for (index, item) in items.iter_mut().enumerate() {
                walk(item, node, preserving, &path.index(index), found);
            }
        }
        Value::Object(fields) => fields.retain(|key, field| {
            if let Some(node) = node {
                if node.is_resource && RESOURCE_FIELDS.contains(&key.as_str()) {
                    return true;
                }
                let child = node.child(key);
                if child.is_some() || !matches!(node.additional, Additional::Undeclared) {
                    walk(field, child, false, &path.field(key), found);
                    return true;
                }
            }
            if !preserving {
                let declared = node.into_iter().flat_map(|node| node.properties.keys());
                found.push(Violation::unknown_field(path, key, declared.map(String::as_str)));
            }
            preserving
        }),
        _ => {}
    }
}
