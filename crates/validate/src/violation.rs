//! What is wrong with an object.

use std::fmt;
use std::ops::Deref;

use crds_schema::{did_you_mean, printable};
use serde_json::Value;

use crate::KubeVersion;
use crate::names::Name;
use crate::path::{Path, Step};

/// The kind of a [`Violation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The schema doesn't declare the field.
    UnknownField,
    /// A required field is missing.
    Required,
    /// The value has the wrong type or format.
    TypeInvalid,
    /// The value is not among those of an `enum`.
    NotSupported,
    /// A string, or the whole object, is too long.
    TooLong,
    /// A list or a map is too large.
    TooMany,
    /// An item repeats another in a set or a keyed list.
    Duplicate,
    /// The field may not be set or changed.
    Forbidden,
    /// The value breaks a bound, a pattern or a rule.
    Invalid,
    /// A rule or a pattern could not be evaluated, so the object is not known to be valid.
    NotChecked,
    /// The server installs the CRD, but this bound of it then refuses every value of its field.
    Unsatisfiable,
}

impl Reason {
    /// The name of the variant.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::UnknownField => "UnknownField",
            Self::Required => "Required",
            Self::TypeInvalid => "TypeInvalid",
            Self::NotSupported => "NotSupported",
            Self::TooLong => "TooLong",
            Self::TooMany => "TooMany",
            Self::Duplicate => "Duplicate",
            Self::Forbidden => "Forbidden",
            Self::Invalid => "Invalid",
            Self::NotChecked => "NotChecked",
            Self::Unsatisfiable => "Unsatisfiable",
        }
    }

    /// Rules may assume types, required fields and sizes, so the server runs none after these.
    pub(crate) fn blocks_rules(self) -> bool {
        use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
        matches!(self, Required | TypeInvalid | NotSupported | TooLong | TooMany)
    }
}

/// One reason for the server to refuse an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Violation {
    /// The field as the server spells it, such as `spec.ports[0].name`. Empty for the whole object.
    pub field: String,
    /// The way to the value at fault, which can be more precise than `field`.
    pub path: Vec<Step>,
    /// The kind of fault.
    pub reason: Reason,
    /// What is wrong. For a rule, this is the CRD's own message. If only some releases of Kubernetes find the fault,
    /// it ends with their numbers.
    pub message: String,
    pub(crate) refused_by: Vec<KubeVersion>,
}

impl Violation {
    pub(crate) fn new(path: &Path, reason: Reason, message: impl Into<String>) -> Self {
        let refused_by = KubeVersion::ALL.to_vec();
        Self { field: path.spelling(), path: path.steps(), reason, message: message.into(), refused_by }
    }

    /// Points at a part of the field, where the server names only the whole.
    pub(crate) fn within(mut self, step: Step) -> Self {
        self.path.push(step);
        self
    }

    /// Moves it from the root of a value to where that value is.
    pub(crate) fn below(mut self, parent: &Path) -> Self {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        self.field = format!("{}{dot}{}", parent.spelling(), self.field);
        self.path.splice(..0, parent.steps());
        self
    }

    pub(crate) fn misnamed(path: &Path, text: &str, name: Name) -> Self {
        Self::new(path, Reason::Invalid, format!("{} must be {}", quote(text), name.description()))
    }

    pub(crate) fn wrong_type(path: &Path, expected: &str, found: &Value) -> Self {
        let message = format!("must be {expected}, but is {}", describe(found));
        Self::new(path, Reason::TypeInvalid, message)
    }

    pub(crate) fn unknown_field<'a>(parent: &Path, name: &str, declared: impl Iterator<Item = &'a str>) -> Self {
        Self::new(&parent.field(name), Reason::UnknownField, format!("unknown field{}", did_you_mean(name, declared)))
    }
}

/// A value in a few words, however large it is.
pub(crate) fn describe(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        scalar => scalar.to_string(),
    }
}

pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// One line, with control characters escaped, since keys and messages are other people's text.
impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.field.is_empty() { "" } else { ": " };
        write!(f, "{}{separator}{}", printable(&self.field), printable(&self.message))
    }
}

/// Every [`Violation`] of one object; never empty. Dereferences to a slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violations(Vec<Violation>);

impl Violations {
    /// The verdict of one release of Kubernetes, as in `verdict.or_else(|all| all.on(KubeVersion::V1_36))`.
    ///
    /// # Errors
    ///
    /// The violations that this release finds, if there are any.
    pub fn on(mut self, version: KubeVersion) -> Result<(), Self> {
        self.0.retain(|violation| violation.refused_by.contains(&version));
        Self::verdict(self.0)
    }

    pub(crate) fn verdict(found: Vec<Violation>) -> Result<(), Self> {
        if found.is_empty() { Ok(()) } else { Err(Self(found)) }
    }

    pub(crate) fn not_checked(why: impl fmt::Display) -> Self {
        Violation::new(&Path::Root, Reason::NotChecked, format!("not checked: {why}")).into()
    }
}

impl From<Violation> for Violations {
    fn from(violation: Violation) -> Self {
        Self(vec![violation])
    }
}

/// An object that cannot be written as JSON.
impl From<serde_json::Error> for Violations {
    fn from(error: serde_json::Error) -> Self {
        Self::not_checked(error)
    }
}

impl Deref for Violations {
    type Target = [Violation];

    fn deref(&self) -> &[Violation] {
        &self.0
    }
}

impl IntoIterator for Violations {
    type Item = Violation;
    type IntoIter = std::vec::IntoIter<Violation>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Violations {
    type Item = &'a Violation;
    type IntoIter = std::slice::Iter<'a, Violation>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// One violation a line.
impl fmt::Display for Violations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Violation::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Violations {}
