//! Drops the nulls that a schema doesn't allow, and fills in its defaults.

use serde_json::Value;

use crate::schema::Node;

/// A null stays where it is allowed, where a default will replace it, and in a list.
pub(crate) fn drop_nulls(value: &mut Value, node: &Node) {
    match (value, &node.items) {
        (Value::Object(fields), _) => fields.retain(|key, field| match field {
            Value::Null => node.child(key).is_none_or(|it| it.nullable || it.default.is_some()),
            Value::Object(_) | Value::Array(_) => {
                if let Some(child) = node.child(key) {
                    drop_nulls(field, child);
                }
                true
            }
            _ => true,
        }),
        (Value::Array(items), Some(node)) => {
            items.iter_mut().for_each(|item| drop_nulls(item, node));
        }
        _ => {}
    }
}

/// Top down, so that a default gets the defaults of its own fields.
pub(crate) fn fill(value: &mut Value, node: &Node) {
    if let (Value::Null, false, Some(default)) = (&value, node.nullable, &node.default) {
        *value = default.clone();
    }
    match (value, &node.items) {
        (Value::Object(fields), _) => {
            for name in &node.defaulted {
                if !fields.contains_key(name) {
                    let default = node.properties[name].default.clone();
                    fields.insert(name.clone(), default.unwrap_or_default());
                }
            }
            for (key, field) in fields {
                if let Value::Null | Value::Object(_) | Value::Array(_) = field
                    && let Some(child) = node.child(key)
                {
                    fill(field, child);
                }
            }
        }
        (Value::Array(items), Some(node)) => items.iter_mut().for_each(|item| fill(item, node)),
        _ => {}
    }
}
