//! The RFC 7386 merge patch between two Resources.

use kube::Result;
use serde_json::{Map, Value};

use super::refusal;
use crate::CustomResource;
use crate::metadata::{PRECONDITIONS, SERVER_SET};

/// What a request can change of an object.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    All,
    AllButStatus,
    Status,
}

impl Part {
    /// The part that a write to the object itself can change.
    pub fn main<K: CustomResource>() -> Self {
        if K::HAS_STATUS_SUBRESOURCE { Self::AllButStatus } else { Self::All }
    }
}

#[derive(Debug, Default)]
pub(super) struct MergePatch {
    pub body: Value,
    /// Whether it replaces a list or a map whole, with whatever others have put there meanwhile.
    pub overwrites: bool,
    /// Whether it removes a map or struct, which is right only while that holds nothing new.
    pub removes_map: bool,
}

impl MergePatch {
    /// `latest` is a newer state of `before`, if one is known.
    pub fn between(before: &Value, after: &Value, latest: Option<&Value>, part: Part) -> Result<Self> {
        Self::of_json(writable(before.clone()), writable(after.clone()), latest, part)
    }

    fn of_json(before: Value, after: Value, latest: Option<&Value>, part: Part) -> Result<Self> {
        let mut patch = Self::default();
        let body = patch.difference(&before, Some(&after), latest.unwrap_or(&before)).map_err(|path| {
            let path = path.trim_start_matches('.');
            refusal(format!("{path}: a merge patch cannot store a null, which the server would drop; use `apply`"))
        })?;
        patch.body = body.unwrap_or_else(|| Map::new().into());
        let mut changed = patch.body.as_object().into_iter().flat_map(Map::keys);
        match changed.find(|key| part != Part::All && (*key == "status") != (part == Part::Status)) {
            None => Ok(patch),
            Some(key) if key == "status" => Err(refusal(
                "the server ignores a change of `status` here; write it with `merge_status` or `apply_status`",
            )),
            Some(key) => {
                Err(refusal(format!("the server ignores a change of {key:?} here; write it with `merge` or `apply`")))
            }
        }
    }

    /// `None` if there is none. The error is the path of a null that would be lost.
    fn difference(&mut self, before: &Value, after: Option<&Value>, latest: &Value) -> Result<Option<Value>, String> {
        let no_entries = Map::new();
        let (old, new) = match (before, after) {
            (Value::Object(old), Some(Value::Object(new))) => (old, new),
            (Value::Object(old), None) if holds_more(latest, before) => (old, &no_entries),
            (_, None) => {
                self.overwrites |= holds_list(before);
                self.removes_map |= before.is_object();
                return Ok(Some(Value::Null));
            }
            (_, Some(after)) if before == after => return Ok(None),
            (_, Some(after)) => return self.replacement(before, after).map(Some),
        };
        let mut changes = Map::new();
        for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
            let change = match old.get(key) {
                Some(old) => self.difference(old, new.get(key), &latest[key]),
                None => self.replacement(&Value::Null, &new[key]).map(Some),
            };
            changes.extend(change.map_err(|path| format!(".{key}{path}"))?.map(|change| (key.clone(), change)));
        }
        Ok((!changes.is_empty()).then_some(Value::Object(changes)))
    }

    fn replacement(&mut self, before: &Value, after: &Value) -> Result<Value, String> {
        self.overwrites |= before.is_object() || before.is_array() || holds_list(after);
        null_entry(after).map_or_else(|| Ok(after.clone()), Err)
    }
}

fn writable(mut object: Value) -> Value {
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.retain(|key, _| !SERVER_SET.contains(&key.as_str()) && !PRECONDITIONS.contains(&key.as_str()));
    }
    object
}

/// Whether a map has gained a key, at any depth.
fn holds_more(latest: &Value, before: &Value) -> bool {
    let mut entries = latest.as_object().into_iter().flatten();
    entries.any(|(key, latest)| before.get(key).is_none_or(|before| holds_more(latest, before)))
}

fn holds_list(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.values().any(holds_list),
        _ => value.is_array(),
    }
}

/// The server keeps a null item of a list, but drops a null entry of a map even inside a list.
fn null_entry(value: &Value) -> Option<String> {
    match value {
        Value::Null => Some(String::new()),
        Value::Object(fields) => fields.iter().find_map(|(key, field)| Some(format!(".{key}{}", null_entry(field)?))),
        Value::Array(items) => (items.iter().enumerate().filter(|(_, item)| !item.is_null()))
            .find_map(|(index, item)| Some(format!("[{index}]{}", null_entry(item)?))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn patch(before: Value, after: Value) -> Result<MergePatch> {
        MergePatch::of_json(json!({"spec": before}), json!({"spec": after}), None, Part::AllButStatus)
    }

    #[test]
    fn only_changes_are_sent() {
        assert_eq!(patch(json!({"a": [1]}), json!({"a": [1]})).unwrap().body, json!({}));
        let patch = patch(
            json!({"same": [1], "null": null, "changed": {"a": 1, "b": 1}, "gone": 1, "was_null": null}),
            json!({"same": [1], "null": null, "changed": {"a": 2, "b": 1}, "new": {}}),
        );
        let MergePatch { body, overwrites, removes_map } = patch.unwrap();
        assert_eq!(body, json!({"spec": {"changed": {"a": 2}, "gone": null, "was_null": null, "new": {}}}));
        assert!(!overwrites && !removes_map);
    }

    #[test]
    fn every_way_to_overwrite_a_list_or_map_is_noticed() {
        for (before, after) in [
            (json!({"a": [1]}), json!({"a": [1, 2]})),
            (json!({}), json!({"a": []})),
            (json!({"a": [1]}), json!({})),
            (json!({}), json!({"a": {"b": [1]}})),
            (json!({"a": {"b": [1]}}), json!({})),
            (json!({"a": {"b": 1}}), json!({"a": 1})),
        ] {
            assert!(patch(before, after).unwrap().overwrites);
        }
    }

    #[test]
    fn a_removed_map_keeps_what_it_has_gained() {
        let before = json!({"a": {"old": 1, "same": {"x": 1}, "grown": {"x": 1}}});
        let latest = json!({"a": {"old": 1, "same": {"x": 2}, "grown": {"x": 1, "y": 1}}});
        let patch = MergePatch::of_json(before, json!({}), Some(&latest), Part::All).unwrap();
        assert_eq!(patch.body, json!({"a": {"old": null, "same": null, "grown": {"x": null}}}));
        assert!(patch.removes_map);
    }

    #[test]
    fn a_null_that_would_be_lost_is_refused() {
        for (before, after, path) in [
            (json!({}), json!({"a": null}), "spec.a: "),
            (json!({"a": 1}), json!({"a": null}), "spec.a: "),
            (json!({}), json!({"a": {"b": null}}), "spec.a.b: "),
            (json!({"a": [null, {"b": null}]}), json!({"a": [null, {"b": null}, 1]}), "spec.a[1].b: "),
        ] {
            let error = patch(before, after).unwrap_err().to_string();
            assert!(error.contains(path), "{error}");
        }
    }

    #[test]
    fn a_change_that_the_server_would_ignore_is_refused() {
        let between = |after, part| MergePatch::of_json(json!({}), after, None, part);
        let status = json!({"status": {"ready": true}});
        assert!(between(status.clone(), Part::AllButStatus).unwrap_err().to_string().contains("merge_status"));
        assert!(between(json!({"spec": 1}), Part::Status).unwrap_err().to_string().contains("\"spec\""));
        assert_eq!(between(status.clone(), Part::All).unwrap().body, status);
    }
}
