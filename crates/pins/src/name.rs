//! Names that become paths. Their alphabets are what keeps every file inside the folder.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::Invalid;

/// Whether `text` has 1 to `limit` characters: a letter or digit, then those or `punctuation`.
pub(crate) fn is_word(text: &str, punctuation: &str, limit: usize) -> bool {
    text.len() <= limit
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.chars().all(|next| next.is_ascii_alphanumeric() || punctuation.contains(next))
}

/// Upper case would make two names one file on macOS and Windows.
fn is_lower_word(text: &str, punctuation: &str, limit: usize) -> bool {
    is_word(text, punctuation, limit) && !text.contains(char::is_uppercase)
}

/// The name of a set of pins, which is also its subfolder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FamilyName(String);

impl FamilyName {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for FamilyName {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        // The text is not repeated: it may be a URL, with credentials, given in the wrong place.
        is_lower_word(text, "_-", 64).then(|| Self(text.into())).ok_or_else(|| {
            Invalid::new("a family's name has up to 64 lower-case letters, digits, `_` and `-`, and starts with a letter or digit")
        })
    }
}

impl fmt::Display for FamilyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Where a pinned file lies in its folder: `FAMILY/STEM.yaml`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PinPath {
    family: FamilyName,
    stem: String,
}

impl PinPath {
    pub(crate) fn new(family: FamilyName, stem: &str) -> Result<Self, Invalid> {
        if !is_lower_word(stem, "._-", 250) {
            return Err(Invalid::new(format!("{stem:?} cannot be the name of a pinned file")));
        }
        Ok(Self { family, stem: stem.into() })
    }

    /// The family that owns the file.
    pub fn family(&self) -> &FamilyName {
        &self.family
    }

    /// The file's place below `folder`.
    pub fn under(&self, folder: &Path) -> PathBuf {
        folder.join(self.family.as_str()).join(format!("{}.yaml", self.stem))
    }
}

impl FromStr for PinPath {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        text.strip_suffix(".yaml")
            .and_then(|rest| rest.split_once('/'))
            .and_then(|(family, stem)| Self::new(family.parse().ok()?, stem).ok())
            .ok_or_else(|| Invalid::new(format!("{text:?} is not of the form FAMILY/KIND.yaml")))
    }
}

impl fmt::Display for PinPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}.yaml", self.family, self.stem)
    }
}
