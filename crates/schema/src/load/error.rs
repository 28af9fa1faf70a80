use std::fmt;
use std::path::PathBuf;

use super::{KIND, V1, V1BETA1};
use crate::InvalidCrd;

/// Why a text gave no definitions.
#[derive(Debug)]
pub enum LoadError {
    /// It is not readable as YAML or JSON.
    Text(crds_yaml::Error),
    /// It is HTML, as a link to a file's page gives.
    WebPage,
    /// It is a folder in which no file holds a definition.
    EmptyFolder,
    /// It is a `List` with no items, as a cluster with no definitions gives.
    EmptyList,
    /// It is a patch for kustomize that changes what a definition defines.
    Patch {
        /// Where its document starts.
        line: usize,
    },
    /// It holds no definition.
    NoDefinition {
        /// The kind of the first object that it does hold.
        found: Option<String>,
    },
    /// A definition has an `apiVersion` that Kubernetes never had.
    ApiVersion {
        /// Where its document starts.
        line: usize,
        /// What it has.
        found: Option<String>,
    },
    /// A definition lacks something that every one needs.
    Invalid {
        /// Where its document starts.
        line: usize,
        /// What it lacks.
        cause: InvalidCrd,
    },
}

/// Why a folder gave no definitions.
#[derive(Debug)]
pub struct FolderError {
    /// The file at fault, or the folder itself.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: LoadError,
}

impl From<std::io::Error> for LoadError {
    fn from(error: std::io::Error) -> Self {
        Self::Text(crds_yaml::ErrorKind::Io(error).into())
    }
}

impl From<crds_yaml::Error> for LoadError {
    fn from(error: crds_yaml::Error) -> Self {
        Self::Text(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(error) => error.fmt(f),
            Self::WebPage => f.write_str("it is an HTML page, not a CRD; use the address of the raw file"),
            Self::EmptyFolder => write!(f, "no YAML or JSON file in this folder holds a {KIND}"),
            Self::EmptyList => write!(f, "holds an empty list, and so no {KIND}"),
            Self::Patch { line } => write!(
                f,
                "line {line}: this patch changes a definition, and patches are not applied here; run `kustomize \
                 build` and use its output, or name only the folder of the unpatched definitions"
            ),
            Self::NoDefinition { found: None } => {
                write!(f, "holds no {KIND}; `kubectl get crd NAME -o yaml` prints one")
            }
            Self::NoDefinition { found: Some(kind) } => write!(
                f,
                "holds a {kind:?} object, but no {KIND}; give the definition of the kind, \
                 which `kubectl get crd NAME -o yaml` prints"
            ),
            Self::ApiVersion { line, found } => {
                let found = found.as_ref().map_or("missing".to_owned(), |found| format!("{found:?}"));
                write!(f, "the definition at line {line}: `apiVersion` must be {V1} or {V1BETA1}, but it is {found}")
            }
            Self::Invalid { line, cause } => write!(f, "the definition at line {line}: {cause}"),
        }
    }
}

impl std::error::Error for LoadError {}
