//! Pairs the parts of an update with those of the stored object. The server forgives a fault in
//! a part that has not changed, so that a stricter schema doesn't freeze old objects.

use std::collections::HashMap;

use crds_schema::ListType;
use serde_json::Value;

use crate::lists::{ItemKey, item_key};
use crate::schema::Node;

/// The items of a stored list. Only those of a keyed list can be paired.
pub(crate) struct OldItems<'a> {
    keys: &'a [String],
    by_key: HashMap<ItemKey<'a>, &'a Value>,
}

impl<'a> OldItems<'a> {
    pub fn new(old: Option<&'a Value>, list: &'a Node) -> Option<Self> {
        let (Value::Array(items), ListType::Map(keys)) = (old?, &list.list_type) else {
            return None;
        };
        // Reversed, so that the first of several with one key wins.
        let keyed = items.iter().rev().map(|item| (item_key(item, keys), item));
        let is_scalar =
            |part: &Option<&Value>| matches!(part, Some(Value::Bool(_) | Value::Number(_) | Value::String(_)));
        let by_key = keyed.filter(|(key, _)| key.iter().all(is_scalar)).collect();
        Some(Self { keys, by_key })
    }

    pub fn paired_with(&self, item: &'a Value) -> Option<&'a Value> {
        self.by_key.get(&item_key(item, self.keys)).copied()
    }
}

/// A keyed list may change its order. An object that has an undeclared field counts as changed,
/// because the server pairs fields through their schemas.
pub(crate) fn is_unchanged(new: &Value, old: &Value, node: &Node) -> bool {
    match (new, old) {
        (Value::Object(fields), Value::Object(old_fields)) => {
            fields.len() == old_fields.len()
                && fields.iter().all(|(key, field)| {
                    let pair = old_fields.get(key).zip(node.child(key));
                    pair.is_some_and(|(old, child)| is_unchanged(field, old, child))
                })
        }
        (Value::Array(items), Value::Array(old_items)) if items.len() == old_items.len() => {
            match (OldItems::new(Some(old), node), &node.items) {
                (Some(old_items), Some(node)) => items
                    .iter()
                    .all(|item| old_items.paired_with(item).is_some_and(|old| is_unchanged(item, old, node))),
                _ => items == old_items,
            }
        }
        _ => new == old,
    }
}
