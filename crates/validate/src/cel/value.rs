//! The values of an expression. Those that come from the object borrow it, so all clone cheaply.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use cel::common::value::Val;
use chrono::{DateTime, FixedOffset, TimeDelta};
use crds_schema::ListType;
use serde_json::Value as Json;

use super::data::{self, Object};
use super::expr::Literal;
use super::functions::NamedFormat;
use super::quantity::Quantity;
use super::types::Kind;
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
    /// `add` and `sub` can change it.
    Quantity(Rc<Cell<Quantity>>),
    Semver(Rc<semver::Version>),
    Format(&'static NamedFormat),
    /// An address or a CIDR, as the `cel` crate holds it.
    Network(Rc<dyn Val>),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn literal(literal: &'a Literal) -> Self {
        match literal {
            Literal::Null => Self::Null,
            Literal::Bool(value) => Self::Bool(*value),
            Literal::Int(value) => Self::Int(*value),
            Literal::Uint(value) => Self::Uint(*value),
            Literal::Double(value) => Self::Double(*value),
            Literal::String(value) => Self::String(Text::Borrowed(value)),
            Literal::Bytes(value) => Self::Bytes(Rc::from(&**value)),
            Literal::Type(named) => Self::Type(named.kind.name()),
        }
    }

    pub fn string(text: &str) -> Self {
        Self::String(Text::Shared(text.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(List::Built(items.into_iter().map(Ok).collect(), None))
    }

    pub fn optional(value: Option<Self>) -> Self {
        Self::Optional(value.map(Rc::new))
    }

    pub fn into_optional(self) -> Outcome<Option<Self>> {
        match self {
            Self::Optional(value) => Ok(value.map(Rc::unwrap_or_clone)),
            other => Err(other.is_not(Kind::Optional)),
        }
    }

    pub fn bool(&self) -> Outcome<bool> {
        if let Self::Bool(value) = self { Ok(*value) } else { Err(self.is_not(Kind::Bool)) }
    }

    pub fn int(&self) -> Outcome<i64> {
        if let Self::Int(number) = self { Ok(*number) } else { Err(self.is_not(Kind::Int)) }
    }

    pub fn text(&self) -> Outcome<&str> {
        if let Self::String(text) = self { Ok(text) } else { Err(self.is_not(Kind::String)) }
    }

    pub fn items(&self) -> Outcome<&List<'a>> {
        if let Self::List(list) = self { Ok(list) } else { Err(self.is_not(Kind::List)) }
    }

    /// What was `dyn` to the checker can turn out to be anything.
    #[cold]
    pub fn is_not(&self, expected: Kind) -> Failure {
        Failure::error(format!("expected {}, but found {}", expected.name(), self.type_name()))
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

    /// About how much work it is to go through the value.
    pub fn weight(&self) -> usize {
        self.len().unwrap_or(1)
    }

    pub fn kind(&self) -> Kind<'static> {
        match self {
            Self::Null => Kind::Null,
            Self::Bool(_) => Kind::Bool,
            Self::Int(_) => Kind::Int,
            Self::Uint(_) => Kind::Uint,
            Self::Double(_) => Kind::Double,
            Self::String(_) => Kind::String,
            Self::Bytes(_) => Kind::Bytes,
            Self::Duration(_) => Kind::Duration,
            Self::Timestamp(_) => Kind::Timestamp,
            Self::List(_) => Kind::List,
            Self::Object(_) | Self::Map(_) => Kind::Map,
            Self::Optional(_) => Kind::Optional,
            Self::Type(_) => Kind::Type,
            Self::Untyped(_) => Kind::Dyn,
            Self::Url(_) => Kind::Url,
            Self::Quantity(_) => Kind::Quantity,
            Self::Semver(_) => Kind::Semver,
            Self::Format(_) => Kind::Format,
            Self::Network(value) if value.get_type().name() == Kind::Ip.name() => Kind::Ip,
            Self::Network(_) => Kind::Cidr,
        }
    }

    pub fn type_name(&self) -> &'static str {
        self.kind().name()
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
    /// An item that could not be read is an error only where it is used. A sum has the schema of the list
    /// of the resource that it starts with.
    Built(Rc<[Outcome<Value<'a>>]>, Option<&'a Node>),
}

impl<'a> List<'a> {
    pub fn len(&self) -> usize {
        match self {
            Self::Data(items, _) => items.len(),
            Self::Built(items, _) => items.len(),
        }
    }

    pub fn schema(&self) -> Option<&'a Node> {
        match self {
            Self::Data(_, node) => node.items.is_some().then_some(node),
            Self::Built(_, node) => *node,
        }
    }

    pub fn list_type(&self) -> &'a ListType {
        self.schema().map_or(&ListType::Atomic, |node| &node.list_type)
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
