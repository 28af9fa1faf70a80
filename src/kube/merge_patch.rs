//! The RFC 7386 merge patch between two Resources.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::{Error, Result};
use serde_json::{Map, Value};

use super::refusal;
use crate::CustomResource;
use crate::resource::client_metadata;
use crate::walk::Object;

pub(super) fn merge_patch<K: CustomResource>(before: &K, after: &K) -> Result<Value> {
    let [old, new] = [before, after].map(|resource| writable_json(resource, resource.metadata()));
    between(&old?, &new?, before.metadata().resource_version.as_deref(), K::HAS_STATUS_SUBRESOURCE)
}

fn writable_json(resource: &dyn Object, metadata: &ObjectMeta) -> Result<Value> {
    let mut json = serde_json::to_value(resource).map_err(Error::SerdeError)?;
    json["metadata"] = serde_json::to_value(client_metadata(metadata.clone())).map_err(Error::SerdeError)?;
    Ok(json)
}

fn between(before: &Value, after: &Value, version: Option<&str>, has_status_subresource: bool) -> Result<Value> {
    let mut touches_list = false;
    let mut patch = difference(before, after, &mut touches_list).unwrap_or_else(|| Map::new().into());
    if has_status_subresource && patch.get("status").is_some() {
        return Err(refusal("the server ignores a change of `status` here; write it with `apply_status`"));
    }
    if touches_list {
        let version = version.filter(|version| !version.is_empty());
        let missing = || refusal("changing a list takes a `before` from the server, with its `resourceVersion`");
        patch["metadata"]["resourceVersion"] = version.ok_or_else(missing)?.into();
    }
    Ok(patch)
}

/// `None` if there is none. A merge patch cannot tell an absent field from a null one.
fn difference(before: &Value, after: &Value, touches_list: &mut bool) -> Option<Value> {
    let (Value::Object(old), Value::Object(new)) = (before, after) else {
        if before == after {
            return None;
        }
        *touches_list |= holds_list(before) || holds_list(after);
        return Some(after.clone());
    };
    let mut changes = Map::new();
    for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
        let change = match (&before[key], new.get(key)) {
            (Value::Null, None) => Some(Value::Null),
            (old, new) => difference(old, new.unwrap_or(&Value::Null), touches_list),
        };
        changes.extend(change.map(|change| (key.clone(), change)));
    }
    (!changes.is_empty()).then_some(Value::Object(changes))
}

fn holds_list(value: &Value) -> bool {
    match value {
        Value::Object(fields) => fields.values().any(holds_list),
        _ => value.is_array(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn patch(before: Value, after: Value) -> Value {
        between(&json!({"spec": before}), &json!({"spec": after}), Some("7"), true).unwrap()
    }

    #[test]
    fn only_changes_are_sent_and_they_take_no_lock() {
        assert_eq!(patch(json!({"a": [1]}), json!({"a": [1]})), json!({}));
        assert_eq!(
            patch(
                json!({"same": [1], "changed": {"a": 1, "b": 1}, "gone": {"a": 1}, "was_null": null}),
                json!({"same": [1], "changed": {"a": 2, "b": 1}, "new": {}}),
            ),
            json!({"spec": {"changed": {"a": 2}, "gone": null, "was_null": null, "new": {}}}),
        );
    }

    #[test]
    fn every_way_to_overwrite_a_list_takes_the_lock() {
        for (before, after) in [
            (json!({"a": [1]}), json!({"a": [1, 2]})),
            (json!({}), json!({"a": []})),
            (json!({"a": [1]}), json!({})),
            (json!({}), json!({"a": {"b": [1]}})),
            (json!({"a": {"b": [1]}}), json!({})),
        ] {
            assert_eq!(patch(before, after)["metadata"], json!({"resourceVersion": "7"}));
        }
    }

    #[test]
    fn a_list_is_never_sent_without_a_lock() {
        for version in [None, Some("")] {
            let error = between(&json!({}), &json!({"spec": [1]}), version, false).unwrap_err();
            assert!(error.to_string().contains("resourceVersion"), "{error}");
        }
    }

    #[test]
    fn a_status_that_the_server_would_ignore_is_refused() {
        let after = json!({"status": {"ready": true}});
        assert!(between(&json!({}), &after, None, true).unwrap_err().to_string().contains("apply_status"));
        assert_eq!(between(&json!({}), &after, None, false).unwrap(), after);
    }
}
