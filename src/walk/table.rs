use super::{Sink, Slot};
use crate::UnknownFields;

/// A struct that can be walked.
#[doc(hidden)]
pub trait Object {
    /// What its type looks like, and what it holds beyond that.
    fn parts(&self) -> (&'static Table, &UnknownFields);

    /// Passes each field that is set to `sink`, in the table's order.
    fn show<'a>(&'a self, sink: &mut dyn Sink<'a>);

    /// Sets the field at `index` and opens it. Any index past the last opens the unknown fields.
    fn slot(&mut self, index: usize) -> Slot<'_>;
}

impl dyn Object + '_ {
    /// `None` for k8s-openapi's structs, which have no room for them.
    pub(crate) fn unknown_fields_mut(&mut self) -> Option<&mut UnknownFields> {
        match self.slot(usize::MAX) {
            Slot::Unknown(fields) => Some(fields),
            _ => None,
        }
    }
}

/// The description of a struct.
#[derive(Debug)]
pub struct Table {
    /// The Rust name.
    pub name: &'static str,
    /// Its fields.
    pub members: &'static [Member],
    /// The constants of a Resource, List or Patch.
    pub identity: Option<Identity>,
    /// Whether a required field may be missing in and below it, wherever it stands.
    pub lenient: bool,
    /// Whether the server keeps its unknown fields.
    pub preserves_unknown: bool,
}

impl Table {
    /// What most structs have.
    pub const PLAIN: Self = Self { name: "", members: &[], identity: None, lenient: false, preserves_unknown: false };

    pub(crate) fn index_of(&self, key: &str) -> Option<usize> {
        self.members.iter().position(|member| member.key == key)
    }
}

/// The description of a field.
#[derive(Debug)]
pub struct Member {
    /// The name in JSON.
    pub key: &'static str,
    /// The name in Rust, as `Debug` prints it.
    pub name: &'static str,
    /// Whether it may be absent.
    pub presence: Presence,
}

/// Whether a field may be absent or null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// A `T` that must be there.
    Required,
    /// A `T` that reads as its default when absent, as `metadata` does.
    Implied,
    /// An `Option<T>`, for which `null` is the same as absent.
    Optional,
    /// An `Option<T>` that remembers `null`.
    Nullable,
}

/// The `apiVersion` and `kind` that a root type writes and checks.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// The values of `apiVersion` that are read. The first is the one written.
    pub api_versions: &'static [&'static str],
    /// The same for `kind`.
    pub kinds: &'static [&'static str],
}

impl Identity {
    pub(crate) fn accepted(&self, key: &str) -> Option<&'static [&'static str]> {
        match key {
            "apiVersion" => Some(self.api_versions),
            "kind" => Some(self.kinds),
            _ => None,
        }
    }
}
