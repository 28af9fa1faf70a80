use serde_json::{Map, Value};

use crate::crd::definition_name;

/// kubectl's copy of the whole object, which can hold anything that was ever applied.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Drops what a cluster added to a definition, so that it can be installed in another.
pub(super) fn keep_desired_state(definition: &mut Value) {
    let spec = definition["spec"].take();
    let mut metadata = Map::new();
    for field in ["labels", "annotations"] {
        let written = definition["metadata"][field].as_object().into_iter().flatten();
        let kept: Map<_, _> =
            written.filter(|(key, _)| *key != LAST_APPLIED).map(|(key, value)| (key.clone(), text(value))).collect();
        if !kept.is_empty() {
            metadata.insert(field.to_owned(), kept.into());
        }
    }
    if let (Some(plural), Some(group)) = (spec["names"]["plural"].as_str(), spec["group"].as_str()) {
        metadata.insert("name".to_owned(), definition_name(plural, group).into());
    }
    *definition = serde_json::json!({ "apiVersion": super::V1, "kind": super::KIND, "metadata": metadata });
    definition["spec"] = spec;
}

fn text(value: &Value) -> Value {
    match value {
        Value::String(_) => value.clone(),
        Value::Null => "".into(),
        unquoted => unquoted.to_string().into(),
    }
}
