//! Small CRDs that the API server installs and refuses, from the table in `crds.yaml`.

use crds_yaml::{Scalars, read_documents};
use serde_json::{Value, json};

pub struct Definition {
    /// The entry of the table.
    pub change: Value,
    pub crd: Value,
    /// The end of the field that we blame, if the server refuses it.
    pub blamed: Option<String>,
}

pub fn all() -> Vec<Definition> {
    let table = read_documents(include_str!("crds.yaml"), Scalars::Kubectl).unwrap().remove(0).value;
    let definition = |change: &Value, blamed: Option<&Value>| Definition {
        change: change.clone(),
        crd: changed(change),
        blamed: blamed.map(|field| field.as_str().unwrap().to_owned()),
    };
    let accepted = table["accepts"].as_array().unwrap().iter().map(|change| definition(change, None));
    let refused = table["refuses"].as_array().unwrap().iter().map(|pair| definition(&pair[1], Some(&pair[0])));
    accepted.chain(refused).collect()
}

/// A sound CRD, with each part of `change` merged into the part of the CRD that its key names.
pub fn changed(change: &Value) -> Value {
    let schema =
        json!({"type": "object", "properties": {"spec": {"type": "object", "properties": {"a": {"type": "string"}}}}});
    let mut crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "things.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Thing", "plural": "things"},
            "scope": "Namespaced",
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    });
    for (part, patch) in change.as_object().unwrap() {
        let versions = &mut crd["spec"]["versions"];
        match part.as_str() {
            "field" => {
                versions[0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]["a"] = patch.clone()
            }
            "root" => merge(&mut versions[0]["schema"]["openAPIV3Schema"], patch),
            "version" => merge(&mut versions[0], patch),
            "second" => {
                let mut second = json!({"name": "v2", "served": true, "schema": {"openAPIV3Schema": schema}});
                merge(&mut second, patch);
                versions.as_array_mut().unwrap().push(second);
            }
            _ => merge(&mut crd[part], patch),
        }
    }
    crd
}

fn merge(target: &mut Value, patch: &Value) {
    match (target, patch) {
        (Value::Object(fields), Value::Object(changes)) => {
            changes.iter().for_each(|(key, change)| merge(fields.entry(key).or_insert(Value::Null), change));
        }
        (target, _) => *target = patch.clone(),
    }
}
