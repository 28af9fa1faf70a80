//! What kustomize's own files look like, and which other files they name.

use serde_json::Value;

use crate::schema::list;

/// The names that a kustomization's file may have.
pub const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// Whether a document says that it is for kustomize, and not for a server.
pub fn is_setting(document: &Value) -> bool {
    document["apiVersion"].as_str().is_some_and(|it| it == "builtin" || it.starts_with("kustomize.config.k8s.io/"))
}

/// The `op` and the `path` of one step of a JSON patch.
pub fn operation(step: &Value) -> Option<(&str, &str)> {
    step["op"].as_str().zip(step["path"].as_str())
}

/// Each patch of a kustomization: a path, a text, or an object with one of those. It need not say its `kind`.
pub(super) fn patches(document: &Value) -> impl Iterator<Item = &Value> {
    let is_kustomization = matches!(document["kind"].as_str(), None | Some("Kustomization" | "Component"));
    entries(document, &["patches", "patchesJson6902", "patchesStrategicMerge"]).filter(move |_| is_kustomization)
}

/// The paths that a kustomization reads objects from.
pub fn resources(kustomization: &Value) -> impl Iterator<Item = &str> {
    entries(kustomization, &["resources", "bases"]).filter_map(Value::as_str)
}

/// The paths that it reads as patches, settings or data.
pub fn parts(kustomization: &Value) -> impl Iterator<Item = &str> {
    let under = |keys| entries(kustomization, keys);
    let named = under(&["configurations", "transformers", "generators", "crds", "replacements"]);
    let data = under(&["configMapGenerator", "secretGenerator"]).flat_map(|it| list(&it["files"]));
    let values =
        under(&["helmCharts"]).flat_map(|it| list(&it["additionalValuesFiles"]).iter().chain([&it["valuesFile"]]));
    let all = patches(kustomization).chain(named).chain(data).chain(values).chain([&kustomization["openapi"]]);
    // A generator's file may be written as `KEY=PATH`.
    all.filter_map(|entry| entry.get("path").unwrap_or(entry).as_str()?.rsplit('=').next())
}

fn entries<'a>(kustomization: &'a Value, keys: &'static [&str]) -> impl Iterator<Item = &'a Value> {
    keys.iter().flat_map(|key| list(&kustomization[key]))
}
