use std::fmt;

use super::{KIND, V1, V1BETA1};
use crate::InvalidCrd;

/// Why a text gave no definitions.
#[derive(Debug)]
pub enum LoadError {
    /// It is not readable as YAML or JSON.
    Text(crds_yaml::Error),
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

impl From<crds_yaml::Error> for LoadError {
    fn from(error: crds_yaml::Error) -> Self {
        Self::Text(error)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(error) => error.fmt(f),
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
