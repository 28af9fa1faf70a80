//! One member of a set, as its caller stated it.

use std::any::TypeId;
use std::sync::Arc;

use base64::Engine;
use crds_schema::Awaited;
use k8s_openapi::ClusterResourceScope;
use kube::Resource;
use serde::Serialize;
use serde_json::{Value, json};

use super::identity::Key;
use super::marks;
use crate::Readiness;
use crate::metadata::PRECONDITIONS;
use crate::readiness::{Announced, announced_by};
use crate::writes::text_at;
use crate::writes::whole_object::to_applied_json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The whole object is the set's.
    Member,
    /// A member that is never deleted.
    Kept,
    /// Only the stated fields are.
    Patch,
}

#[derive(Clone)]
pub(super) struct Member {
    pub stated: Value,
    /// Why it cannot be applied.
    pub fault: Option<String>,
    pub role: Role,
    pub is_known_cluster_wide: bool,
    pub announced: Announced,
    pub test: Option<Arc<ReadinessTest>>,
}

pub(super) type ReadinessTest = dyn Fn(&Value) -> Readiness + Send + Sync;

impl Member {
    pub fn of<K: Resource + Serialize + 'static>(object: &K, role: Role) -> Self {
        let (mut stated, fault) = match to_applied_json(object) {
            Ok(json) if !json["apiVersion"].is_string() || !json["kind"].is_string() => {
                (json, Some("it has no `apiVersion` and `kind`".to_owned()))
            }
            Ok(json) if text_at(&json, "name").is_none() => (json, Some("it has no name".to_owned())),
            Ok(json) => (json, None),
            Err(error) => (json!({"metadata": {"name": object.meta().name}}), Some(error.to_string())),
        };
        // A set says how an object should be, whichever object had its name before.
        if let Some(Value::Object(metadata)) = stated.get_mut("metadata") {
            metadata.retain(|key, _| !PRECONDITIONS.contains(&key.as_str()));
        }
        marks::remove_copied(&mut stated);
        store_string_data(&mut stated);
        let is_known_cluster_wide = TypeId::of::<K::Scope>() == TypeId::of::<ClusterResourceScope>();
        Self { stated, fault, role, is_known_cluster_wide, announced: announced_by(object), test: None }
    }

    pub fn api_version(&self) -> &str {
        self.stated["apiVersion"].as_str().unwrap_or_default()
    }

    /// With the namespace that it states itself.
    pub fn stated_key(&self) -> Key {
        Key::of(&self.stated)
    }

    pub fn readiness(&self, live: &Value, awaited: Option<&Awaited>) -> Readiness {
        self.test.as_ref().map_or_else(|| crate::readiness::judge(live, awaited), |test| test(live))
    }
}

/// The server moves a Secret's `stringData` into `data` without its owner. So it would hide a drift, and never be removed.
fn store_string_data(object: &mut Value) {
    let is_sound = |entries: &Value| entries.as_object().is_some_and(|it| it.values().all(Value::is_string));
    let is_secret = object["apiVersion"] == "v1" && object["kind"] == "Secret";
    if !is_secret || !is_sound(&object["stringData"]) || !(object["data"].is_null() || is_sound(&object["data"])) {
        return;
    }
    let Some(Value::Object(texts)) = object.as_object_mut().and_then(|it| it.remove("stringData")) else { return };
    for (key, text) in texts {
        object["data"][key] = base64::prelude::BASE64_STANDARD.encode(text.as_str().unwrap_or_default()).into();
    }
}
