//! Names an object, whichever version it is read as.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::readiness::Object;
use crate::writes::text_at;

/// The objects of one kind in one namespace.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Place {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub group: String,
    pub kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
}

/// One object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Key {
    #[serde(flatten)]
    pub place: Place,
    pub name: String,
}

/// When a kind is applied. Deleting goes the other way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// What other objects are in, or are instances of.
    Containers,
    /// What a Pod or a binding needs when it is created.
    Settings,
    Rest,
    /// What would stand in the way of the rest until its own server runs.
    Interceptors,
}

pub(super) const NAMESPACE: (&str, &str) = ("", "Namespace");
pub(super) const DEFINITION: (&str, &str) = ("apiextensions.k8s.io", "CustomResourceDefinition");

impl Place {
    pub fn group_kind(&self) -> (&str, &str) {
        (&self.group, &self.kind)
    }

    pub fn stage(&self) -> Stage {
        match self.group_kind() {
            NAMESPACE | DEFINITION => Stage::Containers,
            ("", "ConfigMap" | "LimitRange" | "ResourceQuota" | "Secret" | "ServiceAccount")
            | ("rbac.authorization.k8s.io", "ClusterRole" | "Role")
            | (_, "PriorityClass" | "RuntimeClass" | "StorageClass") => Stage::Settings,
            ("admissionregistration.k8s.io" | "apiregistration.k8s.io", _) => Stage::Interceptors,
            _ => Stage::Rest,
        }
    }

    /// Whether deleting such an object deletes data, or other objects.
    pub fn holds_data(&self) -> bool {
        matches!(self.group_kind(), NAMESPACE | DEFINITION | ("", "PersistentVolume" | "PersistentVolumeClaim"))
    }
}

impl Key {
    pub fn new((group, kind): (&str, &str), namespace: Option<&str>, name: &str) -> Self {
        let place = Place { group: group.to_owned(), kind: kind.to_owned(), namespace: namespace.map(str::to_owned) };
        Self { place, name: name.to_owned() }
    }

    pub fn of(object: &Value) -> Self {
        let kind = (Object(object).group(), object["kind"].as_str().unwrap_or_default());
        Self::new(kind, text_at(object, "namespace"), text_at(object, "name").unwrap_or_default())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.place.kind)?;
        self.place.namespace.iter().try_for_each(|namespace| write!(f, "{namespace}/"))?;
        f.write_str(&self.name)
    }
}

/// The server numbers the versions of a kind's objects in the order of their writes. Zero stands for an unknown one.
pub(super) fn version_of(object: &Value) -> u128 {
    text_at(object, "resourceVersion").and_then(|version| version.parse().ok()).unwrap_or(0)
}
