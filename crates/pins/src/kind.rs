use std::fmt;

use crds_schema::Crd;

use crate::Invalid;
use crate::name::is_word;

/// The kind that a pinned file defines, as the lock records it. Its parts are safe in paths, terminals and Markdown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PinnedKind {
    group: String,
    kind: String,
    versions: Vec<String>,
}

impl PinnedKind {
    pub(crate) fn new(group: &str, kind: &str, versions: Vec<&str>) -> Result<Self, Invalid> {
        let labels = versions.iter().map(|version| ("version", *version, "-", 63));
        // Kubernetes' core group has no name.
        let named_group = (!group.is_empty()).then_some(("group", group, ".-", 253));
        for (part, text, punctuation, limit) in labels.chain(named_group).chain([("kind", kind, "-", 63)]) {
            if !is_word(text, punctuation, limit) {
                return Err(Invalid::new(format!("{text:?} is not a {part} that Kubernetes accepts")));
            }
        }
        Ok(Self { group: group.into(), kind: kind.into(), versions: versions.into_iter().map(Into::into).collect() })
    }

    pub(crate) fn of(crd: &Crd) -> Result<Self, Invalid> {
        Self::new(crd.group(), crd.kind(), crd.versions().iter().map(|version| version.name).collect())
    }

    /// The API group.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The kind, as written.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Every version, served or not.
    pub fn versions(&self) -> &[String] {
        &self.versions
    }

    /// What tells it from other kinds, whatever its versions.
    pub fn key(&self) -> (&str, &str) {
        (&self.group, &self.kind)
    }
}

impl fmt::Display for PinnedKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.group.is_empty() { f.write_str(&self.kind) } else { write!(f, "{}.{}", self.kind, self.group) }
    }
}
