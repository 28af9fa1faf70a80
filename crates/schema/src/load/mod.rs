//! From the text of a file, in any of the forms that people have, to its definitions.

mod conform;
mod error;
mod folder;
mod metadata;
mod v1beta1;

use crds_yaml::{Problem, Scalars};
use serde_json::Value;

pub use error::LoadError;
pub use folder::{LOCK_FILE, crd_files};

use crate::Crd;

const KIND: &str = "CustomResourceDefinition";
const V1: &str = "apiextensions.k8s.io/v1";
const V1BETA1: &str = "apiextensions.k8s.io/v1beta1";

/// Every definition in a YAML or JSON text, as v1 and fit to install. Other objects are passed over,
/// but a text with no definition at all is an error.
pub fn load(text: &str) -> Result<Vec<Crd>, LoadError> {
    let mut crds = Vec::new();
    let mut first_other = None;
    for document in crds_yaml::read_documents(text, Scalars::AsWritten)? {
        let mut objects = Vec::new();
        unlist(document.value, &mut objects);
        for object in objects {
            if object["kind"] == KIND {
                crds.push(definition(object, document.line)?);
            } else if first_other.is_none() {
                first_other = object["kind"].as_str().map(str::to_owned);
            }
        }
    }
    if crds.is_empty() {
        return Err(LoadError::NoDefinition { found: first_other });
    }
    Ok(crds)
}

/// Opens up `kubectl get`'s `List`, the server's own list, and the bare array that `jq` leaves.
fn unlist(mut value: Value, objects: &mut Vec<Value>) {
    let kind = value["kind"].as_str().unwrap_or_default();
    if kind == "List" {
        value = value["items"].take();
    } else if kind.strip_prefix(KIND) == Some("List") {
        let api_version = value["apiVersion"].take();
        value = value["items"].take();
        // The server leaves these out of the items of a typed list.
        for item in value.as_array_mut().into_iter().flatten().filter(|item| item.is_object()) {
            item["kind"] = KIND.into();
            item["apiVersion"] = api_version.clone();
        }
    }
    match value {
        Value::Array(items) => items.into_iter().for_each(|item| unlist(item, objects)),
        object => objects.push(object),
    }
}

fn definition(mut json: Value, line: usize) -> Result<Crd, LoadError> {
    let invalid = |cause| LoadError::Invalid { line, cause };
    conform::definition(&mut json).map_err(invalid)?;
    match json["apiVersion"].as_str() {
        Some(V1) => {}
        Some(V1BETA1) => v1beta1::upgrade(&mut json),
        other => return Err(LoadError::ApiVersion { line, found: other.map(str::to_owned) }),
    }
    metadata::keep_desired_state(&mut json);
    // Programs parse it again as JSON, and an upgrade has made it deeper.
    if depth(&json) > crds_yaml::MAX_DEPTH {
        return Err(crds_yaml::Error { line: Some(line), problem: Problem::TooDeep }.into());
    }
    Crd::from_json(json).map_err(invalid)
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
