//! The YAML and JSON files of a repository that are known not to be manifests.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use path_clean::PathClean;
use serde_json::Value;

use super::files;
use crate::terminal::count;

const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The first word in the name of a tool's own file, in lower case: `values` covers `values-prod.yaml`.
const TOOL_FILES: [&str; 17] = [
    "artifacthub",
    "chart",
    "codecov",
    "compose",
    "ct",
    "dependabot",
    "docker",
    "helmfile",
    "kustomization",
    "kustomizeconfig",
    "mkdocs",
    "package",
    "pnpm",
    "renovate",
    "requirements",
    "taskfile",
    "values",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoManifest {
    Settings,
    Patch,
    Template,
}

impl NoManifest {
    /// A file's name alone never hides an object: Flux's are often in a `kustomization.yaml`.
    pub fn of_document(document: &Value, file: &str) -> Option<Self> {
        let is_operation = |item: &Value| item["op"].is_string() && item["path"].is_string();
        match (document["apiVersion"].as_str(), document.get("kind")) {
            (Some(api_version), _) if api_version.starts_with("kustomize.config.k8s.io/") => Some(Self::Settings),
            (Some("builtin"), _) => Some(Self::Settings),
            (Some(_), Some(_)) => None,
            _ if document.as_array().is_some_and(|items| items.iter().all(is_operation)) => Some(Self::Patch),
            // It has half of what makes an object, and no tool's file has `metadata` beside that.
            (Some(_), _) | (_, Some(_)) if document.get("metadata").is_some() => None,
            _ => has_a_tools_name(Path::new(file)).then_some(Self::Settings),
        }
    }

    pub fn describe(self, files: usize) -> String {
        let files = count(files, "file");
        match self {
            Self::Settings => format!("{files} with the settings of other tools"),
            Self::Patch => format!(
                "{files} that kustomize reads as patches or data; pipe in `kustomize build` to check the result"
            ),
            Self::Template => format!("{files} with Helm templates; pipe in `helm template` to check the result"),
        }
    }
}

fn has_a_tools_name(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut words = stem.split(['.', '-', '_']);
    words.next().is_some_and(|first| TOOL_FILES.contains(&first)) || words.next_back() == Some("values")
}

/// What the charts and kustomizations in the folders above a file say about it.
#[derive(Default)]
pub struct Surroundings {
    kustomizations: HashMap<PathBuf, Option<Kustomization>>,
}

impl Surroundings {
    pub fn recognize(&mut self, file: &Path, text: &str) -> Result<Option<NoManifest>> {
        let file = std::path::absolute(file)?.clean();
        for folder in file.ancestors().skip(1) {
            if file.starts_with(folder.join("templates")) && text.contains("{{") && folder.join("Chart.yaml").is_file()
            {
                return Ok(Some(NoManifest::Template));
            }
            match self.kustomizations.entry(folder.to_owned()).or_insert_with(|| Kustomization::read(folder)) {
                Some(kustomization) if file.ancestors().any(|path| kustomization.resources.contains(path)) => break,
                // kubebuilder keeps the patches that are not yet in use there too.
                Some(kustomization)
                    if kustomization.parts.contains(&file) || file.starts_with(folder.join("patches")) =>
                {
                    return Ok(Some(NoManifest::Patch));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

struct Kustomization {
    resources: HashSet<PathBuf>,
    /// The files that it reads, other than as objects.
    parts: HashSet<PathBuf>,
}

impl Kustomization {
    /// One that cannot be read hides nothing, and is reported if it is among the manifests.
    fn read(folder: &Path) -> Option<Self> {
        let text = KUSTOMIZATIONS.iter().find_map(|name| crds_yaml::read_text(&folder.join(name)).ok())?;
        let settings = files::parse(&text).ok()?.into_iter().next()?.value;
        let entries = |keys: &'static [&str]| keys.iter().flat_map(|key| list(&settings[key]));
        let paths = |names: &mut dyn Iterator<Item = &Value>| {
            // A generator's file may be written as `KEY=PATH`.
            names.filter_map(|name| name.as_str()?.rsplit('=').next()).map(|name| folder.join(name).clean()).collect()
        };
        let named = entries(&["patchesStrategicMerge", "configurations", "transformers", "generators", "crds"]);
        let patches = entries(&["patches", "patchesJson6902", "replacements"]).map(|it| it.get("path").unwrap_or(it));
        let data = entries(&["configMapGenerator", "secretGenerator"]).flat_map(|it| list(&it["files"]));
        let values =
            entries(&["helmCharts"]).flat_map(|it| list(&it["additionalValuesFiles"]).chain([&it["valuesFile"]]));
        Some(Self {
            resources: paths(&mut entries(&["resources", "bases"])),
            parts: paths(&mut named.chain(patches).chain(data).chain(values).chain([&settings["openapi"]["path"]])),
        })
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
