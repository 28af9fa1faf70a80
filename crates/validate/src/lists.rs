//! The identity of the items of sets and keyed lists.

use std::collections::HashMap;

use crds_schema::ListType;
use serde_json::Value;

use crate::path::Path;
use crate::schema::Node;
use crate::violation::{Reason, Violation, describe};

/// An item's value for each of its list's keys.
pub(crate) type ItemKey<'a> = Vec<Option<&'a Value>>;

pub(crate) fn item_key<'a>(item: &'a Value, keys: &[String]) -> ItemKey<'a> {
    keys.iter().map(|key| item.get(key)).collect()
}

pub(crate) fn check_unique(value: &Value, node: &Node, path: &Path, found: &mut Vec<Violation>) {
    if !node.contains.unique_lists {
        return;
    }
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                if let Some((child, path)) = node.child_at(path, key) {
                    check_unique(field, child, &path, found);
                }
            }
        }
        Value::Array(items) => {
            report_repeats(items, &node.list_type, path, found);
            if let Some(node) = &node.items {
                for (index, item) in items.iter().enumerate() {
                    check_unique(item, node, &path.index(index), found);
                }
            }
        }
        _ => {}
    }
}

fn report_repeats(items: &[Value], list: &ListType, path: &Path, found: &mut Vec<Violation>) {
    let mut seen = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        let identity = match list {
            ListType::Atomic => return,
            ListType::Set => vec![Some(item)],
            ListType::Map(keys) if item.is_object() || item.is_null() => item_key(item, keys),
            ListType::Map(_) => {
                return found.push(Violation::new(&path.index(index), Reason::Invalid, "has none of the list's keys"));
            }
        };
        let first = *seen.entry(identity).or_insert(index);
        if first != index {
            let message = format!("repeats item {first}: {}", describe_identity(item, list));
            found.push(Violation::new(&path.index(index), Reason::Duplicate, message));
        }
    }
}

fn describe_identity(item: &Value, list: &ListType) -> String {
    let ListType::Map(keys) = list else { return describe(item) };
    let parts: Vec<_> = keys.iter().map(|key| format!("{key} {}", describe(&item[key]))).collect();
    parts.join(", ")
}
