//! What the server says of each kind: where its objects are, and whether their status is a subresource.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use kube::Result;
use serde_json::Value;

use super::identity::{DEFINITION, Key};
use super::lock;
use crate::writes::endpoint::{Endpoint, lists_status};
use crate::writes::merge_patch::Part;

/// The groups that Kubernetes serves from Go's structs, besides those with no dot in their name.
const BUILT_IN_GROUPS: [&str; 15] = [
    "admissionregistration",
    "apiextensions",
    "apiregistration",
    "certificates",
    "coordination",
    "discovery",
    "events",
    "flowcontrol.apiserver",
    "internal.apiserver",
    "networking",
    "node",
    "rbac.authorization",
    "resource",
    "scheduling",
    "storage",
];

/// One version of a kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Kind {
    pub group: String,
    pub version: String,
    pub kind: String,
    pub plural: String,
    pub is_namespaced: bool,
    pub has_status: bool,
}

/// What one list or watch covers: a kind, in a namespace or else in the whole cluster.
pub(super) type Scope = (Kind, Option<String>);

impl Kind {
    /// That version of the kind, if `object` is a definition that serves it.
    pub fn defined_by(object: &Value, api_version: &str, kind: &str) -> Option<Self> {
        let (spec, (group, version)) = (&object["spec"], api_version.split_once('/')?);
        if spec["group"] != group || spec["names"]["kind"] != kind || Key::of(object).place.group_kind() != DEFINITION {
            return None;
        }
        let served = spec["versions"].as_array()?.iter().find(|it| it["name"] == version && it["served"] == true)?;
        Some(Self {
            group: group.to_owned(),
            version: version.to_owned(),
            kind: kind.to_owned(),
            plural: spec["names"]["plural"].as_str()?.to_owned(),
            is_namespaced: spec["scope"] == "Namespaced",
            has_status: served["subresources"]["status"].is_object(),
        })
    }

    pub fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.clone() } else { format!("{}/{}", self.group, self.version) }
    }

    /// The name of its definition, and its name in RBAC.
    pub fn resource(&self) -> String {
        if self.group.is_empty() { self.plural.clone() } else { format!("{}.{}", self.plural, self.group) }
    }

    /// Without a namespace, that of all its objects.
    pub fn endpoint(&self, server: &Endpoint, namespace: Option<&str>) -> Endpoint {
        let served = below_group(server, &self.group).below(&self.version);
        let within = namespace.map(|namespace| served.below("namespaces").below(namespace));
        let mut endpoint = within.unwrap_or(served).below(&self.plural);
        endpoint.is_namespaced = namespace.is_some();
        endpoint
    }

    pub fn main_part(&self) -> Part {
        if self.has_status { Part::AllButStatus } else { Part::All }
    }

    /// Whether the server drops zero values and respells quantities.
    pub fn is_built_in(&self) -> bool {
        !self.group.contains('.') || self.group.strip_suffix(".k8s.io").is_some_and(|it| BUILT_IN_GROUPS.contains(&it))
    }
}

fn below_group(server: &Endpoint, group: &str) -> Endpoint {
    if group.is_empty() { server.below("api") } else { server.below("apis").below(group) }
}

/// The kinds of each `apiVersion` that was asked for. Whoever holds one's lock may be fetching it.
#[derive(Default)]
pub(super) struct Kinds(Mutex<HashMap<String, Arc<tokio::sync::Mutex<Vec<Kind>>>>>);

impl Kinds {
    pub async fn find(&self, server: &Endpoint, api_version: &str, kind: &str) -> Result<Option<Kind>> {
        let served = lock(&self.0).entry(api_version.to_owned()).or_default().clone();
        let mut served = served.lock().await;
        if served.iter().all(|known| known.kind != kind) {
            let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
            let listed = below_group(server, group).get_if_any(version).await?.unwrap_or_default();
            *served = kinds_in(&listed, group, version);
        }
        Ok(served.iter().find(|known| known.kind == kind).cloned())
    }

    pub async fn find_anew(&self, server: &Endpoint, api_version: &str, kind: &str) -> Result<Option<Kind>> {
        lock(&self.0).remove(api_version);
        self.find(server, api_version, kind).await
    }

    /// Any version that is served, for a kind that the program no longer mentions.
    pub async fn find_any(&self, server: &Endpoint, (group, kind): (&str, &str)) -> Result<Option<Kind>> {
        if group.is_empty() {
            return self.find(server, "v1", kind).await;
        }
        let listed = server.below("apis").get_if_any(group).await?.unwrap_or_default();
        for version in listed["versions"].as_array().into_iter().flatten().filter_map(|it| it["groupVersion"].as_str())
        {
            if let Some(found) = self.find(server, version, kind).await? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// After a sign that the server's kinds have changed.
    pub fn forget(&self) {
        lock(&self.0).clear();
    }
}

fn kinds_in(listed: &Value, group: &str, version: &str) -> Vec<Kind> {
    let resources = listed["resources"].as_array().map_or(&[][..], Vec::as_slice);
    let kind = |resource: &Value| {
        let plural = resource["name"].as_str().filter(|name| !name.contains('/'))?;
        Some(Kind {
            group: group.to_owned(),
            version: version.to_owned(),
            kind: resource["kind"].as_str()?.to_owned(),
            plural: plural.to_owned(),
            is_namespaced: resource["namespaced"] == true,
            has_status: lists_status(listed, plural),
        })
    };
    resources.iter().filter_map(kind).collect()
}
