//! Fields that `create`, `replace` or a merge wrote belong to an `Update` entry. An apply never removes them, and conflicts
//! with them, even under the same manager's name.

use kube::Result;
use kube::api::PatchParams;
use serde_json::{Value, json};

use super::endpoint::{Endpoint, Reply};
use super::merge_patch::Part;
use super::owners::{entries, is_apply};
use super::same_object::Retries;
use super::text_at;

const FINALIZERS: &str = "f:finalizers";

/// Gives the object as it then is.
pub(super) async fn hand_over(endpoint: &Endpoint, name: &str, from: &str, to: &str) -> Result<Value> {
    let (mut live, mut retries) = (endpoint.get(name).await?, Retries::default());
    while let Some(entries) = handed_over(&live, |entry| is_update(entry, from), to) {
        let reply = write_entries(endpoint, &live, entries).await;
        match retries.newer_than(endpoint, &live, &reply).await? {
            Some(newer) => live = newer,
            None => return reply?.read(),
        }
    }
    Ok(live)
}

pub(crate) fn is_update(entry: &Value, manager: &str) -> bool {
    entry["manager"] == manager && entry["operation"] == "Update" && entry["subresource"].is_null()
}

/// The object's `managedFields`, once the entries that are `given` have joined the apply of `manager`. It is `None` if they
/// have nothing to give.
pub(crate) fn handed_over(live: &Value, given: impl Fn(&Value) -> bool, manager: &str) -> Option<Vec<Value>> {
    let (ours, mut rest): (Vec<_>, Vec<_>) =
        entries(live).iter().cloned().partition(|it| is_apply(it, manager, Part::All));
    let (mut ours, mut is_changed) = (ours.into_iter().next(), false);
    for entry in rest.iter_mut().filter(|entry| given(entry)) {
        // The paths of another version may mean other things.
        if ours.as_ref().is_some_and(|ours| ours["apiVersion"] != entry["apiVersion"]) {
            continue;
        }
        // kube's `finalizer` writes under the same name, and what it has added must outlive the next apply.
        let kept = entry["fieldsV1"]["f:metadata"].get(FINALIZERS).map(|it| json!({"f:metadata": {FINALIZERS: it}}));
        if kept.as_ref() == Some(&entry["fieldsV1"]) {
            continue;
        }
        let mut fields = std::mem::replace(&mut entry["fieldsV1"], kept.into());
        if let Some(Value::Object(metadata)) = fields.get_mut("f:metadata") {
            metadata.remove(FINALIZERS);
        }
        let blank = || json!({"manager": manager, "operation": "Apply", "apiVersion": entry["apiVersion"], "fieldsType": "FieldsV1"});
        join(&mut ours.get_or_insert_with(blank)["fieldsV1"], fields);
        is_changed = true;
    }
    rest.retain(|entry| !entry["fieldsV1"].is_null());
    is_changed.then(|| rest.into_iter().chain(ours).collect())
}

fn join(tree: &mut Value, other: Value) {
    let Value::Object(children) = other else { return };
    if tree.is_null() {
        *tree = json!({});
    }
    children.into_iter().for_each(|(step, child)| join(&mut tree[step], child));
}

/// Writes `managedFields` that were worked out from `live`. It is a conflict if the object has changed since.
pub(crate) async fn write_entries(endpoint: &Endpoint, live: &Value, entries: Vec<Value>) -> Result<Reply> {
    let body = json!({"metadata": {"resourceVersion": live["metadata"]["resourceVersion"], "managedFields": entries}});
    endpoint.merge(text_at(live, "name").unwrap_or_default(), Part::All, &body, &PatchParams::default()).await
}
