//! A list or map with one entry that doesn't fit is kept whole, and its field reads as unset. A caller who then
//! sets the field has not seen those entries, and so cannot mean to remove them.

use serde_json::Value;

/// Whether replacing this kept value would remove entries.
pub(crate) fn has_entries(kept: &Value) -> bool {
    match kept {
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => !entries.is_empty(),
        _ => false,
    }
}

/// Adds the unseen entries to a field's JSON. Returns false if the result must not be written: only maps have keys by
/// which to tell a new entry from a changed one.
pub(super) fn add_unseen(json: &mut Value, unseen: &Value) -> bool {
    match (json, unseen) {
        (Value::Object(entries), Value::Object(unseen)) => unseen.iter().fold(true, |is_sound, (key, unseen)| {
            let Some(entry) = entries.get_mut(key) else {
                entries.insert(key.clone(), unseen.clone());
                return is_sound;
            };
            add_unseen(entry, unseen) && is_sound
        }),
        (json @ (Value::Array(_) | Value::Object(_)), unseen) if has_entries(unseen) => {
            *json = vec![json.take(), unseen.clone()].into();
            false
        }
        _ => true,
    }
}
