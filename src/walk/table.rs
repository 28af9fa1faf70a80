use super::{Intent, Mode, Sink, Slot};
use crate::UnknownFields;

/// A struct that can be walked.
#[doc(hidden)]
pub trait Struct {
    /// What its type looks like, and what it holds beyond that.
    fn parts(&self) -> (&'static Table, &UnknownFields);

    /// Passes each field that is set to `sink`, in the table's order.
    fn show<'a>(&'a self, sink: &mut dyn Sink<'a>);

    /// Opens or clears the field at `index`. Any index past the last opens the unknown fields.
    fn slot(&mut self, index: usize, intent: Intent) -> Slot<'_>;
}

impl dyn Struct + '_ {
    /// Sets the field at `index` and opens it.
    #[inline]
    pub(crate) fn open(&mut self, index: usize) -> Slot<'_> {
        self.slot(index, Intent::Fill)
    }

    /// `None` for k8s-openapi's structs, which have no room for them.
    pub(crate) fn unknown_fields_mut(&mut self) -> Option<&mut UnknownFields> {
        match self.open(usize::MAX) {
            Slot::Unknown(fields) => Some(fields),
            _ => None,
        }
    }
}

/// The description of a struct. Its lists run in parallel, with one entry for each field.
///
/// Two of them are text, since the compiler checks one literal much faster than many expressions.
#[derive(Debug)]
pub struct Table {
    /// The Rust names of the struct and then of its fields, with spaces between them.
    pub names: &'static str,
    /// The first letter of each field's `Presence`.
    pub presence: &'static str,
    /// The fields' names in JSON, and after them the keys of the header, if there is one.
    pub keys: &'static [&'static str],
    /// What else is special about it.
    pub flags: &'static Flags,
}

/// What sets a few structs apart.
#[derive(Debug)]
pub struct Flags {
    /// The constants of a Resource, List or Patch.
    pub header: Option<Header>,
    /// Whether reading keeps what doesn't fit, in and below it, wherever it stands.
    pub lenient: bool,
    /// Where the server keeps its unknown fields.
    pub preserves_unknown: Preserved,
    /// The keys of its free-form maps that the server empties, since their schema declares nothing.
    pub emptied: &'static [&'static str],
    /// Whether a field's own `==` can differ from that of its JSON, as a float's or a replaced type's can.
    pub has_inexact_equality: bool,
    /// Whether its int-or-strings are the quantities of a built-in kind, which may be any number.
    pub has_quantities: bool,
    /// What a Resource's `spec` may be in JSON, where its field is no `Option`.
    pub spec: Spec,
}

/// See [`Flags::spec`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spec {
    /// What its presence says.
    AsDeclared,
    /// It reads as its default, and is not written while it has that value.
    MayBeAbsent,
    /// That holds for a null too, which is written back.
    MayBeNull,
}

impl Flags {
    /// What most structs have.
    pub const PLAIN: Self = Self {
        header: None,
        lenient: false,
        preserves_unknown: Preserved::Nowhere,
        emptied: &[],
        has_inexact_equality: false,
        has_quantities: false,
        spec: Spec::AsDeclared,
    };

    /// What most Patches have.
    pub const LENIENT: Self = Self { lenient: true, ..Self::PLAIN };

    /// Whether the JSON may lack this field although the struct requires it.
    pub(crate) fn may_lack(&self, key: &str) -> bool {
        self.spec != Spec::AsDeclared && key == "spec"
    }
}

impl Table {
    /// The Rust name of the struct, and those of its fields.
    pub(crate) fn names(&self) -> (&'static str, std::str::SplitAsciiWhitespace<'static>) {
        let mut names = self.names.split_ascii_whitespace();
        (names.next().unwrap_or_default(), names)
    }

    #[inline]
    pub(crate) fn presence(&self, index: usize) -> Presence {
        match self.presence.as_bytes()[index] {
            b'R' => Presence::Required,
            b'I' => Presence::Implied,
            b'O' => Presence::Optional,
            b'E' => Presence::Expected,
            _ => Presence::Nullable,
        }
    }

    /// Whether a `null` in the field is remembered.
    pub(crate) fn is_nullable(&self, index: usize) -> bool {
        self.presence(index) == Presence::Nullable || (self.flags.spec == Spec::MayBeNull && self.keys[index] == "spec")
    }

    /// The keys without the header's.
    #[inline]
    pub(crate) fn field_keys(&self) -> &'static [&'static str] {
        &self.keys[..self.presence.len()]
    }

    pub(crate) fn index_of(&self, key: &str) -> Option<usize> {
        self.field_keys().iter().position(|known| *known == key)
    }

    /// The indexes of the required fields.
    #[inline]
    pub(crate) fn required(&self) -> impl Iterator<Item = usize> {
        self.presence.bytes().enumerate().filter(|&(_, letter)| letter == b'R').map(|(index, _)| index)
    }
}

/// Whether a field may be absent or null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// A `T` that must be there.
    Required,
    /// A `T` that reads as its default when absent, as `metadata` does.
    Implied,
    /// An `Option<T>`, for which `null` is the same as absent.
    Optional,
    /// An `Option<T>` of a Patch, for a field that the whole object needs.
    Expected,
    /// An `Option<T>` that remembers `null`.
    Nullable,
}

/// At which of the paths that share a struct the server keeps unknown fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preserved {
    /// At none.
    Nowhere,
    /// At some.
    Somewhere,
    /// At all.
    Everywhere,
}

/// The `apiVersion` and `kind` that a root type writes and checks.
#[derive(Clone, Copy, Debug)]
pub struct Header {
    /// The values of `apiVersion` that are read. The first is the one written.
    pub api_versions: &'static [&'static str],
    /// The values of `kind` that are read. The first is the one written.
    pub kinds: &'static [&'static str],
    /// The values of `apiVersion` that `convert` reads, since the server would only rename them.
    pub convertible: &'static [&'static str],
    /// The text of the kind's [`Awaited`](crds_schema::Awaited), or else empty.
    pub awaits: &'static str,
}

impl Header {
    pub(crate) const KEYS: [&'static str; 2] = ["apiVersion", "kind"];

    /// The values that are read for the key at this index.
    pub(crate) fn accepted(&self, key: usize, mode: Mode) -> &'static [&'static str] {
        match key {
            0 if mode == Mode::Converting => self.convertible,
            0 => self.api_versions,
            _ => self.kinds,
        }
    }

    /// The entries that are written.
    pub(crate) fn entries(&self) -> [(&'static str, &'static str); 2] {
        [(Self::KEYS[0], self.api_versions[0]), (Self::KEYS[1], self.kinds[0])]
    }
}
