//! The values of an expression. Those that come from the object borrow it, so all clone cheaply.

use std::ops::Deref;
use std::rc::Rc;

use cel::common::value::Val;
use chrono::{DateTime, FixedOffset, TimeDelta};
use crds_schema::ListType;
use serde_json::Value as Json;

use super::data::{self, Object};
use super::expr::Literal;
use super::kubernetes::NamedFormat;
use super::quantity::Quantity;
use super::{Failure, Outcome};
use crate::go::url::Url;
use crate::schema::Node;

#[derive(Clone)]
pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Text<'a>),
    Bytes(Rc<[u8]>),
    Duration(TimeDelta),
    Timestamp(DateTime<FixedOffset>),
    List(List<'a>),
    /// An object or a map of the resource.
    Object(Object<'a>),
    /// A map that the expression built.
    Map(Rc<[(Value<'a>, Value<'a>)]>),
    Optional(Option<Rc<Value<'a>>>),
    Type(&'static str),
    /// Data without a type, which can only be compared.
    Untyped(&'a Json),
    Url(Rc<Url>),
    Quantity(Rc<Quantity>),
    Semver(Rc<semver::Version>),
    Format(NamedFormat),
    /// A value of one of the `cel` crate's extensions: an address or a CIDR.
    Foreign(Rc<dyn Val>),
}

/// The types that an expression can name.
pub(super) const TYPE_NAMES: [&str; 15] = [
    "null_type",
    "bool",
    "int",
    "uint",
    "double",
    "string",
    "bytes",
    "list",
    "map",
    "type",
    "optional_type",
    "google.protobuf.Duration",
    "google.protobuf.Timestamp",
    "net.IP",
    "net.CIDR",
];

impl<'a> Value<'a> {
    pub fn literal(literal: &'a Literal) -> Self {
        match literal {
            Literal::Null => Self::Null,
            Literal::Bool(value) => Self::Bool(*value),
            Literal::Int(value) => Self::Int(*value),
            Literal::Uint(value) => Self::Uint(*value),
            Literal::Double(value) => Self::Double(*value),
            Literal::String(value) => Self::String(Text::Borrowed(value)),
            Literal::Bytes(value) => Self::Bytes(Rc::from(&**value)),
            Literal::Type(name) => Self::Type(name),
        }
    }

    pub fn string(text: &str) -> Self {
        Self::String(Text::Shared(text.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(List::Built(items.into_iter().map(Ok).collect(), &ListType::Atomic))
    }

    pub fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Rc::new))
    }

    pub fn into_optional(self) -> Outcome<Option<Self>> {
        match self {
            Self::Optional(value) => Ok(value.map(Rc::unwrap_or_clone)),
            _ => Err(Failure::error("expected an optional")),
        }
    }

    /// The number of items or entries, or of bytes.
    pub fn len(&self) -> Option<usize> {
        match self {
            Self::String(text) => Some(text.len()),
            Self::Bytes(bytes) => Some(bytes.len()),
            Self::List(list) => Some(list.len()),
            Self::Object(object) => Some(object.fields.len()),
            Self::Map(entries) => Some(entries.len()),
            _ => None,
        }
    }

    /// The size that the server's prices use.
    pub fn weight(&self) -> usize {
        self.len().unwrap_or(1)
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null_type",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Uint(_) => "uint",
            Self::Double(_) => "double",
            Self::String(_) => "string",
            Self::Bytes(_) => "bytes",
            Self::Duration(_) => "google.protobuf.Duration",
            Self::Timestamp(_) => "google.protobuf.Timestamp",
            Self::List(_) => "list",
            Self::Object(_) | Self::Map(_) => "map",
            Self::Optional(_) => "optional_type",
            Self::Type(_) => "type",
            Self::Untyped(_) => "unknown",
            Self::Url(_) => "kubernetes.URL",
            Self::Quantity(_) => "kubernetes.Quantity",
            Self::Semver(_) => "kubernetes.Semver",
            Self::Format(_) => "kubernetes.NamedFormat",
            Self::Foreign(value) => {
                let name = value.get_type().name();
                TYPE_NAMES.into_iter().find(|known| *known == name).unwrap_or("unknown")
            }
        }
    }
}

#[derive(Clone)]
pub(super) enum Text<'a> {
    Borrowed(&'a str),
    Shared(Rc<str>),
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Borrowed(text) => text,
            Self::Shared(text) => text,
        }
    }
}

#[derive(Clone)]
pub(super) enum List<'a> {
    /// A list of the resource, with the list's own schema.
    Data(&'a [Json], &'a Node),
    /// An item that could not be read is an error only where it is used.
    Built(Rc<[Outcome<Value<'a>>]>, &'a ListType),
}

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Data(items, _) => items.len(),
            Self::Built(items, _) => items.len(),
        }
    }

    pub fn list_type(&self) -> &'a ListType {
        match self {
            Self::Data(_, node) => &node.list_type,
            Self::Built(_, list_type) => list_type,
        }
    }

    pub fn get(&self, index: usize) -> Option<Outcome<Value<'a>>> {
        Some(match self {
            Self::Data(items, node) => data::item(items.get(index)?, node),
            Self::Built(items, _) => items.get(index)?.clone(),
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Outcome<Value<'a>>> {
        (0..).map_while(|index| self.get(index))
    }

    pub fn to_vec(&self) -> Outcome<Vec<Value<'a>>> {
        self.iter().collect()
    }
}
