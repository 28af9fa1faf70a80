//! Patches for kustomize, which lie beside the definitions in kubebuilder's `config/crd`.
//!
//! They are never applied. Most add an annotation or a conversion webhook, which leaves the types as
//! they are. One that does more must stop the load, or the types would not be those of the cluster.

use std::collections::BTreeMap;

use crds_yaml::Scalars;
use serde_json::Value;

use super::{KIND, LoadError, file, kustomize};
use crate::Crd;

/// The fields of `spec` that decide the types, or what the server accepts.
const DEFINING: [&str; 7] = ["group", "names", "scope", "version", "versions", "validation", "subresources"];

/// Parts of those that only kubectl's output shows.
const COSMETIC: [&str; 3] = ["shortNames", "categories", "additionalPrinterColumns"];

/// The patches of one file that may change a definition.
#[derive(Default)]
pub(super) struct Patches {
    /// Parts of a definition, with their lines. Only the whole one tells whether they change it.
    fragments: Vec<(usize, Value)>,
    /// The line of the first other patch that changes one.
    change: Option<usize>,
}

impl Patches {
    /// Whether `object` is a patch, or a part of one.
    pub fn take(&mut self, object: &Value, line: usize) -> bool {
        if object["kind"] == KIND {
            if object["$patch"] == "delete" {
                self.change.get_or_insert(line);
            } else if is_whole(&object["spec"]) {
                return false;
            } else if changes(&object["spec"], &Value::Null) {
                self.fragments.push((line, object.clone()));
            }
            return true;
        }
        if let Some((operation, path)) = kustomize::operation(object) {
            if operation != "test" && is_defining(path) {
                self.change.get_or_insert(line);
            }
            return true;
        }
        self.take_inline(object, line);
        false
    }

    /// A kustomization may hold its patches as text.
    fn take_inline(&mut self, kustomization: &Value, line: usize) {
        for entry in kustomize::patches(kustomization) {
            let is_for_another_kind = entry["target"]["kind"].as_str().is_some_and(|kind| kind != KIND);
            let text = entry["patch"].as_str().or(entry.as_str()).filter(|_| !is_for_another_kind);
            for document in
                crds_yaml::read_documents(text.unwrap_or_default(), Scalars::AsWritten).into_iter().flatten()
            {
                let parts = document.value.as_array().map_or(std::slice::from_ref(&document.value), Vec::as_slice);
                for part in parts {
                    if !self.take(part, line) && part["kind"] == KIND {
                        self.fragments.push((line, part.clone()));
                    }
                }
            }
        }
    }

    /// Fails if any of them changes one of `definitions`, which go by their names.
    pub fn check(self, definitions: &BTreeMap<String, &Crd>) -> Result<(), LoadError> {
        for (line, fragment) in self.fragments {
            match fragment["metadata"]["name"].as_str().and_then(|name| definitions.get(name)) {
                Some(whole) if !changes(&fragment["spec"], &whole.json()["spec"]) => {}
                Some(_) => return Err(LoadError::Patch { line }),
                // With nothing to patch, it is more likely a definition that lacks something.
                None => return file::definition(fragment, line).and(Err(LoadError::Patch { line })),
            }
        }
        self.change.map_or(Ok(()), |line| Err(LoadError::Patch { line }))
    }
}

fn is_whole(spec: &Value) -> bool {
    let has_versions = is_set(&spec["versions"]) || is_set(&spec["version"]);
    has_versions && is_set(&spec["group"]) && is_set(&spec["names"]["kind"])
}

/// controller-gen writes a `_.yaml` whose fields are all empty, for types that belong to no group.
fn is_set(value: &Value) -> bool {
    !value.is_null() && *value != ""
}

/// Whether merging one `spec` into another changes what it defines.
fn changes(patch: &Value, whole: &Value) -> bool {
    patch["preserveUnknownFields"] == true || DEFINING.iter().any(|field| differs(&patch[field], &whole[field]))
}

/// kustomize merges maps, and replaces a definition's lists whole.
fn differs(patch: &Value, whole: &Value) -> bool {
    match patch {
        Value::Object(fields) if !fields.is_empty() => {
            fields.iter().any(|(key, value)| !COSMETIC.contains(&key.as_str()) && differs(value, &whole[key]))
        }
        _ => is_set(patch) && patch != whole,
    }
}

/// Whether the path of a JSON patch leads to something that defines a kind.
fn is_defining(path: &str) -> bool {
    let steps: Vec<_> = path.trim_start_matches('/').split('/').collect();
    match steps[..] {
        ["spec", "names", part, ..] | ["spec", "versions", _, part, ..] => !COSMETIC.contains(&part),
        ["spec", field, ..] => DEFINING.contains(&field),
        _ => false,
    }
}
