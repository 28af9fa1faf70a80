use std::cmp::Reverse;

use serde_json::Value;

use crate::Schema;

/// One entry of a definition's `spec.versions`.
#[derive(Clone, Copy, Debug)]
pub struct Version<'a> {
    /// Such as `v1beta1`.
    pub name: &'a str,
    /// Whether the API offers it.
    pub served: bool,
    /// Whether objects are stored as it.
    pub storage: bool,
    /// Whether the server warns of it.
    pub deprecated: bool,
    /// The entry as written.
    pub json: &'a Value,
}

impl<'a> Version<'a> {
    pub(crate) fn new(json: &'a Value) -> Self {
        Self {
            name: json["name"].as_str().unwrap_or_default(),
            served: json["served"] == true,
            storage: json["storage"] == true,
            deprecated: json["deprecated"] == true,
            json,
        }
    }

    /// The definition's own words on a deprecated version.
    pub fn deprecation_warning(&self) -> Option<&'a str> {
        self.json["deprecationWarning"].as_str()
    }

    /// Whether `status` is written through `/status` alone.
    pub fn has_status_subresource(&self) -> bool {
        self.json["subresources"]["status"].is_object()
    }

    /// The `openAPIV3Schema` as written.
    pub fn schema_json(&self) -> &'a Value {
        &self.json["schema"]["openAPIV3Schema"]
    }

    /// Builds the typed form of the whole schema.
    pub fn schema(&self) -> Schema<'a> {
        Schema::new(self.schema_json())
    }
}

/// Sorts version names as Kubernetes does, the preferred one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VersionPriority<'a> {
    /// `vN`.
    Stable(Reverse<u64>),
    /// `vNbetaM`.
    Beta(Reverse<(u64, u64)>),
    /// `vNalphaM`.
    Alpha(Reverse<(u64, u64)>),
    /// Any other name.
    Other(&'a str),
}

impl<'a> VersionPriority<'a> {
    /// The place of the version with this name.
    pub fn of(name: &'a str) -> Self {
        let numbers = name.strip_prefix('v').unwrap_or_default();
        let around = |word| {
            let (major, minor) = numbers.split_once(word)?;
            Some(Reverse((major.parse().ok()?, minor.parse().ok()?)))
        };
        let stable = numbers.parse().ok().map(|major| Self::Stable(Reverse(major)));
        stable.or(around("beta").map(Self::Beta)).or(around("alpha").map(Self::Alpha)).unwrap_or(Self::Other(name))
    }
}
