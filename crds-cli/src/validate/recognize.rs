//! The YAML and JSON files of a repository that are known not to be manifests.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use crds_schema::kustomize;
use crds_yaml::Document;
use path_clean::PathClean;
use serde_json::{Map, Value};

use super::files;
use crate::terminal::count;

/// The first word in the name of a tool's own file, in lower case: `values` covers `values-prod.yaml`.
const TOOL_FILES: [&str; 19] = [
    "artifacthub",
    "chart",
    "ci",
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
    "tsconfig",
    "values",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoManifest {
    Settings,
    Patch,
    Template,
    Ignored,
}

impl NoManifest {
    /// Why each document of a file is none, if it isn't. A file's name alone never hides an object, as Flux's are
    /// often in a `kustomization.yaml`, nor anything beside an object, since kubectl would be given that too.
    pub fn of_documents(documents: &[Document], file: &str) -> Vec<Option<Self>> {
        let has_objects =
            documents.iter().any(|it| resembles_an_object(&it.value) && !kustomize::is_setting(&it.value));
        let why = |document: &Value| match document {
            _ if kustomize::is_setting(document) => Some(Self::Settings),
            _ if has_objects => None,
            Value::Array(items) if items.iter().all(|item| kustomize::operation(item).is_some()) => Some(Self::Patch),
            _ => (names_its_format(document) || is_a_tools_file(Path::new(file))).then_some(Self::Settings),
        };
        documents.iter().map(|document| why(&document.value)).collect()
    }

    pub fn describe(self, files: usize) -> String {
        let files = count(files, if self == Self::Ignored { "path" } else { "file" });
        match self {
            Self::Settings => format!("{files} with the settings of other tools"),
            Self::Patch => format!(
                "{files} that kustomize reads as patches or data; pipe in `kustomize build` to check the result"
            ),
            Self::Template => format!("{files} with Helm templates; pipe in `helm template` to check the result"),
            Self::Ignored => format!("{files} that git ignores; name one to check it"),
        }
    }
}

/// A tool's file may have one of an object's keys, as a `Chart.yaml` has `apiVersion`, but not these together.
fn resembles_an_object(document: &Value) -> bool {
    let keys = || document.as_object().into_iter().flat_map(Map::keys);
    let has = |names: &[&str]| keys().any(|key| names.iter().any(|name| key.eq_ignore_ascii_case(name)));
    has(&["apiVersion"]) && has(&["kind", "metadata", "spec", "items"])
        || has(&["kind"]) && has(&["metadata", "items"])
        || document["metadata"]["name"].is_string() && has(&["spec", "data", "stringData"])
}

/// JSON Schema, OpenAPI, and the catalogs and packages of the Operator Lifecycle Manager.
fn names_its_format(document: &Value) -> bool {
    ["$schema", "openapi", "swagger", "packageName"].iter().any(|key| document[key].is_string())
        || document["schema"].as_str().is_some_and(|schema| schema.starts_with("olm."))
}

fn is_a_tools_file(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut words = stem.split(['.', '-', '_']);
    // A bundle of the Operator Lifecycle Manager describes its `manifests` in the folder beside them.
    let is_bundle_metadata =
        |folder: &Path| folder.ends_with("metadata") && folder.with_file_name("manifests").is_dir();
    words.next().is_some_and(|first| TOOL_FILES.contains(&first))
        || words.next_back() == Some("values")
        || file.canonicalize().is_ok_and(|file| file.parent().is_some_and(is_bundle_metadata))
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
        let text = kustomize::FILE_NAMES.iter().find_map(|name| crds_yaml::read_text(&folder.join(name)).ok())?;
        let settings = files::parse(&text).ok()?.into_iter().next()?.value;
        let path = |name| folder.join(name).clean();
        let (resources, parts) = (kustomize::resources(&settings).map(path), kustomize::parts(&settings).map(path));
        Some(Self { resources: resources.collect(), parts: parts.collect() })
    }
}
