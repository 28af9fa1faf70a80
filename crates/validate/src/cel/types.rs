//! The types that an expression has before it runs.

use std::fmt;

use super::Declared;

#[derive(Clone, PartialEq)]
pub(super) struct Type<'n> {
    pub kind: Kind<'n>,
    /// Such as a list's items, or a map's keys and values.
    pub parameters: Vec<Type<'n>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'n> {
    /// Known only when the expression runs.
    Dyn,
    Null,
    Bool,
    Int,
    Uint,
    Double,
    String,
    Bytes,
    Duration,
    Timestamp,
    List,
    Map,
    Optional,
    Type,
    Ip,
    Cidr,
    Url,
    Quantity,
    Semver,
    Format,
    /// Objects in different places of a schema have different types, however alike they are.
    Object(Declared<'n>),
    /// Stands for a type that is still to be inferred.
    Variable(usize),
}

pub(super) const DYN: Type = Type::plain(Kind::Dyn);
pub(super) const BOOL: Type = Type::plain(Kind::Bool);
pub(super) const INT: Type = Type::plain(Kind::Int);
pub(super) const UINT: Type = Type::plain(Kind::Uint);
pub(super) const DOUBLE: Type = Type::plain(Kind::Double);
pub(super) const STRING: Type = Type::plain(Kind::String);
pub(super) const BYTES: Type = Type::plain(Kind::Bytes);
pub(super) const DURATION: Type = Type::plain(Kind::Duration);
pub(super) const TIMESTAMP: Type = Type::plain(Kind::Timestamp);
/// The types whose values have an order.
pub(super) const ORDERED: [Type; 8] = [INT, UINT, DOUBLE, BOOL, DURATION, TIMESTAMP, STRING, BYTES];

pub(super) fn list(items: Type) -> Type {
    Type { kind: Kind::List, parameters: vec![items] }
}

pub(super) fn map<'n>(keys: Type<'n>, values: Type<'n>) -> Type<'n> {
    Type { kind: Kind::Map, parameters: vec![keys, values] }
}

pub(super) fn optional(value: Type) -> Type {
    Type { kind: Kind::Optional, parameters: vec![value] }
}

/// The type of an expression that names `named`.
pub(super) fn type_of_type(named: Type) -> Type {
    Type { kind: Kind::Type, parameters: vec![named] }
}

impl<'n> Type<'n> {
    pub const fn plain(kind: Kind<'n>) -> Self {
        Self { kind, parameters: Vec::new() }
    }

    /// The type that an expression means by a name such as `list`.
    pub fn named(name: &str) -> Option<Self> {
        use Kind::{Bool, Bytes, Cidr, Double, Duration, Int, Ip, Null, String, Timestamp, Uint};
        let plain = [Null, Bool, Int, Uint, Double, String, Bytes, Duration, Timestamp, Kind::Type, Ip, Cidr];
        let mut nameable = plain.map(Self::plain).into_iter().chain([list(DYN), map(DYN, DYN), optional(DYN)]);
        nameable.find(|ty| ty.kind.name() == name)
    }

    /// What an optional holds.
    pub fn content(&self) -> Option<&Self> {
        self.parameters.first().filter(|_| self.kind == Kind::Optional)
    }

    pub fn with_parameters(&self, convert: impl FnMut(&Self) -> Self) -> Self {
        Self { kind: self.kind, parameters: self.parameters.iter().map(convert).collect() }
    }
}

impl Kind<'_> {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dyn | Self::Variable(_) => "dyn",
            Self::Null => "null_type",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Uint => "uint",
            Self::Double => "double",
            Self::String => "string",
            Self::Bytes => "bytes",
            Self::Duration => "google.protobuf.Duration",
            Self::Timestamp => "google.protobuf.Timestamp",
            Self::List => "list",
            Self::Map => "map",
            Self::Optional => "optional_type",
            Self::Type => "type",
            Self::Ip => "net.IP",
            Self::Cidr => "net.CIDR",
            Self::Url => "kubernetes.URL",
            Self::Quantity => "kubernetes.Quantity",
            Self::Semver => "kubernetes.Semver",
            Self::Format => "kubernetes.NamedFormat",
            Self::Object(_) => "object",
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        if self.parameters.is_empty() { Ok(()) } else { write!(f, "({})", listed(&self.parameters)) }
    }
}

pub(super) fn listed(types: &[Type]) -> String {
    types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")
}
