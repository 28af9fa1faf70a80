//! Which kinds a document serves. Its schemas also describe lists, options and the bodies of subresources.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::schema::list;

const GROUP_VERSION_KIND: &str = "x-kubernetes-group-version-kind";

pub(super) struct ServedKind<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
    pub plural: &'a str,
    pub is_namespaced: bool,
    pub has_status: bool,
    pub schema_name: &'a str,
    /// The URL of its objects, without a name.
    collection: String,
}

pub(super) fn kinds(document: &Value) -> Vec<ServedKind<'_>> {
    let schemas = document["components"]["schemas"].as_object().into_iter().flatten();
    let schema_names: BTreeMap<_, _> = schemas
        .flat_map(|(name, schema)| {
            list(&schema[GROUP_VERSION_KIND]).iter().filter_map(move |it| Some((parts(it)?, name)))
        })
        .collect();
    let mut kinds = BTreeMap::new();
    for (path, operations) in document["paths"].as_object().into_iter().flatten() {
        let mut served = ["get", "post"].into_iter().filter_map(|verb| parts(&operations[verb][GROUP_VERSION_KIND]));
        let Some(key @ [group, version, kind]) = served.next() else { continue };
        let prefix = if group.is_empty() { format!("/api/{version}/") } else { format!("/apis/{group}/{version}/") };
        let Some(rest) = path.strip_prefix(&prefix) else { continue };
        let in_namespace = rest.strip_prefix("namespaces/{namespace}/");
        let plural = in_namespace.unwrap_or(rest).trim_end_matches("/{name}");
        let Some(schema_name) = schema_names.get(&key).filter(|_| !plural.contains('/')) else { continue };
        // A namespaced kind is also listed across all namespaces.
        if in_namespace.is_some() || !kinds.contains_key(&key) {
            let collection = path.trim_end_matches("/{name}").to_owned();
            let has_status = document["paths"][format!("{collection}/{{name}}/status")].is_object();
            let is_namespaced = in_namespace.is_some();
            kinds.insert(
                key,
                ServedKind { group, version, kind, plural, is_namespaced, has_status, schema_name, collection },
            );
        }
    }
    kinds.into_values().collect()
}

fn parts(identity: &Value) -> Option<[&str; 3]> {
    Some([identity["group"].as_str()?, identity["version"].as_str()?, identity["kind"].as_str()?])
}

impl ServedKind<'_> {
    /// The entries of `paths` from which [`kinds`] finds it again.
    pub fn paths(&self) -> impl Iterator<Item = (String, Value)> {
        let identity = json!({ "group": self.group, "version": self.version, "kind": self.kind });
        let status = self.has_status.then(|| format!("{}/{{name}}/status", self.collection));
        let paths = [self.collection.clone()].into_iter().chain(status);
        paths.map(move |path| (path, json!({ "get": { GROUP_VERSION_KIND: identity } })))
    }
}
