//! Kubernetes' OpenAPI v3 documents, as `kubectl get --raw /openapi/v3/apis/apps/v1` gives them.
//!
//! Each kind that a document serves is rewritten as the definition that would describe it, so that
//! nothing after the loader needs a second model.

mod inline;
mod served;

use serde_json::{Map, Value, json};

use self::inline::Inliner;
use self::served::ServedKind;
use super::{KIND, V1};
use crate::InvalidCrd;
use crate::crd::{BUILT_IN, PUBLISHED_CRD};

pub(super) fn is_document(value: &Value) -> bool {
    value["openapi"].is_string() && value["kind"].is_null()
}

/// One definition for each kind that the document serves.
pub(super) fn definitions(document: &Value) -> Result<Vec<Value>, InvalidCrd> {
    let mut inliner = Inliner::new(document);
    let mut definitions = Vec::new();
    for kind in served::kinds(document) {
        let is_crd = is_published_crd(document, &kind);
        let mut version = json!({ "name": kind.version, "served": true, "storage": true });
        version["schema"]["openAPIV3Schema"] = inliner.root(kind.schema_name, is_crd)?;
        if kind.has_status {
            version["subresources"] = json!({ "status": {} });
        }
        let scope = if kind.is_namespaced { "Namespaced" } else { "Cluster" };
        let names = json!({ "kind": kind.kind, "plural": kind.plural });
        let spec = json!({ BUILT_IN: true, "group": kind.group, "names": names, "scope": scope });
        let mut definition = json!({ "apiVersion": V1, "kind": KIND, "spec": spec });
        definition["spec"]["versions"] = vec![version].into();
        if is_crd {
            definition["spec"][PUBLISHED_CRD] = true.into();
        }
        definitions.push(definition);
    }
    Ok(definitions)
}

/// The server names a CRD's schema after its group, backwards, and refers from it to nothing but metadata.
/// Other schemas are named after Go packages. A document's title would tell too, but pins don't keep it.
fn is_published_crd(document: &Value, kind: &ServedKind) -> bool {
    let name = Vec::from_iter(kind.group.rsplit('.').chain([kind.version, kind.kind])).join(".");
    kind.schema_name == name && {
        let mut schemas = Map::new();
        inline::add_with_references(document, &name, &mut schemas);
        schemas.keys().all(|other| *other == name || other.contains(".meta.v1."))
    }
}

/// The least of a document that gives the same definition of one kind.
pub(super) fn excerpt(document: &Value, group: &str, kind: &str) -> Option<String> {
    let (mut paths, mut schemas) = (Map::new(), Map::new());
    for served in served::kinds(document).iter().filter(|served| (served.group, served.kind) == (group, kind)) {
        paths.extend(served.paths());
        inline::add_with_references(document, served.schema_name, &mut schemas);
    }
    let mut excerpt = json!({ "openapi": document["openapi"], "paths": paths, "components": { "schemas": schemas } });
    // Its digest is pinned, and another crate may turn on serde_json's `preserve_order`.
    excerpt.sort_all_objects();
    (!paths.is_empty()).then(|| format!("{excerpt:#}\n"))
}
