//! The releases of Kubernetes whose verdicts are known.

use std::fmt;
use std::str::FromStr;

/// A release of Kubernetes, for [`Violations::on`](crate::Violations::on).
///
/// It parses from `1.36`, and from what a server calls itself, such as `v1.36.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each name is its number")]
pub enum KubeVersion {
    V1_34 = 34,
    V1_35,
    V1_36,
    V1_37,
}

impl KubeVersion {
    /// Every release that is known, from the oldest to the newest.
    pub const ALL: &[Self] = &[Self::V1_34, Self::V1_35, Self::V1_36, Self::V1_37];

    /// `1.35, 1.36 and 1.37`.
    pub(crate) fn listed(versions: &[Self]) -> String {
        match versions {
            [] => String::new(),
            [only] => only.to_string(),
            [first, last] => format!("{first} and {last}"),
            [first, rest @ ..] => format!("{first}, {}", Self::listed(rest)),
        }
    }
}

impl fmt::Display for KubeVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", *self as u8)
    }
}

impl FromStr for KubeVersion {
    type Err = UnknownKubeVersion;

    fn from_str(text: &str) -> Result<Self, UnknownKubeVersion> {
        let is_named = |version: &Self| {
            let patch = text.strip_prefix('v').unwrap_or(text).strip_prefix(&version.to_string());
            patch.is_some_and(|patch| patch.is_empty() || patch.starts_with('.'))
        };
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownKubeVersion)
    }
}

/// A text that names no [`KubeVersion`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownKubeVersion;

impl fmt::Display for UnknownKubeVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the known releases of Kubernetes are {}", KubeVersion::listed(KubeVersion::ALL))
    }
}

impl std::error::Error for UnknownKubeVersion {}
