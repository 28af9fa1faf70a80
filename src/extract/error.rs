use std::fmt;

/// Why [`extract`](crate::CustomResource::extract) cannot tell what a manager owns.
///
/// It never guesses, since the next apply would delete whatever the guess left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExtractError {
    /// The object has no `metadata.managedFields`. A cache may have stripped them, or else nobody owns
    /// any of its fields.
    NoManagedFields,
    /// The manager applied another version of the kind, whose paths may mean other things.
    OtherVersion {
        /// The `apiVersion` of the manager's entry.
        applied: String,
        /// The `apiVersion` of the object.
        read: &'static str,
    },
    /// The manager's entry is not one that the server would write for this object.
    Malformed {
        /// The keys that lead to the fault within `fieldsV1`.
        path: Vec<String>,
        /// What is wrong there.
        reason: &'static str,
    },
    /// The manager owns a part of a type that `replace` put in, which that type cannot hold on its own.
    Indivisible {
        /// The keys that lead to the replaced field within `fieldsV1`.
        path: Vec<String>,
    },
    /// The manager owns a field that k8s-openapi's type lacks, and so dropped when it read the object.
    Unheld {
        /// The keys that lead to the field within `fieldsV1`.
        path: Vec<String>,
    },
    /// The manager owns an item that the object's list doesn't hold, as when the object was edited after it was read.
    MissingItem {
        /// The keys that lead to the item within `fieldsV1`.
        path: Vec<String>,
    },
    /// Two items of a list have integer keys above 2^53 that the server records as the same number.
    AmbiguousKey {
        /// The keys that lead to the list within `fieldsV1`.
        path: Vec<String>,
    },
}

impl ExtractError {
    pub(crate) fn malformed(reason: &'static str) -> Self {
        Self::Malformed { path: Vec::new(), reason }
    }

    /// Builds the path on the way out, so that success pays nothing for it.
    pub(super) fn under(mut self, step: &str) -> Self {
        if let Self::Malformed { path, .. }
        | Self::Indivisible { path }
        | Self::MissingItem { path }
        | Self::AmbiguousKey { path } = &mut self
        {
            path.insert(0, step.to_owned());
        }
        self
    }
}

impl fmt::Display for ExtractError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoManagedFields => f.write_str(
                "the object has no managedFields; read it from the server, not from a cache that strips them",
            ),
            Self::OtherVersion { applied, read } => {
                write!(f, "the manager applied {applied:?}, not {read:?}; read the object as that version")
            }
            Self::Malformed { path, reason } if path.is_empty() => write!(f, "malformed managedFields: {reason}"),
            Self::Malformed { path, reason } => write!(f, "malformed managedFields at {}: {reason}", path.join(".")),
            Self::Unheld { path } => write!(
                f,
                "k8s-openapi's type has no field for {}; read the object as the generated Resource",
                path.join(".")
            ),
            Self::MissingItem { path } => {
                write!(f, "the manager owns {}, but the object has no such item", path.join("."))
            }
            Self::AmbiguousKey { path } => {
                write!(
                    f,
                    "two items of {} have keys so large that managedFields cannot tell them apart",
                    path.join(".")
                )
            }
            Self::Indivisible { path } => {
                write!(f, "the type that replaces {} cannot hold only the part that the manager owns", path.join("."))
            }
        }
    }
}

impl std::error::Error for ExtractError {}
