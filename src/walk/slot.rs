//! Filling a value whose type is not known.

use crds_schema::packed::Packer;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde_json::Value;

use super::{ListView, MapView, Replacement, Struct};
use crate::{DateTime, IntOrString, UnknownFields};

/// A value that is open for filling.
#[expect(missing_docs, reason = "each variant is named for what it holds")]
pub enum Slot<'a> {
    Bool(&'a mut bool),
    I32(&'a mut i32),
    I64(&'a mut i64),
    Number(&'a mut f64),
    Text(&'a mut String),
    OpenEnum(&'a mut dyn OpenEnum),
    DateTime(&'a mut DateTime),
    IntOrString(&'a mut IntOrString),
    Time(&'a mut Option<Time>),
    Json(&'a mut Value),
    List(&'a mut dyn ListSlot),
    Map(&'a mut dyn MapSlot),
    Struct(&'a mut dyn Struct),
    Replacement(&'a mut dyn Replacement),
    Unknown(&'a mut UnknownFields),
    /// Takes a list as flat tokens.
    Packed(&'a mut Packer),
    /// Stores nothing, and takes only one of these texts.
    Constant(&'static [&'static str]),
    /// Stores nothing, and takes anything.
    Ignored,
}

/// Why a field is asked for.
#[derive(Clone, Copy)]
pub enum Intent {
    /// To set it, and fill it through its slot.
    Fill,
    /// To unset it, or give it its default.
    Clear,
}

/// An enum with a variant for the values that its schema doesn't list.
#[doc(hidden)]
pub trait OpenEnum {
    /// The values that the schema lists.
    fn values(&self) -> &'static [&'static str];

    /// Becomes the variant for `text`.
    fn set(&mut self, text: &str);
}

/// A list that is being filled.
pub trait ListSlot: ListView {
    /// Adds an item and opens it.
    fn push(&mut self) -> Slot<'_>;

    /// Adds a null, or returns false if the items cannot be null.
    fn push_null(&mut self) -> bool;
}

/// A map that is being filled.
pub trait MapSlot: MapView {
    /// Adds or replaces an entry and opens its value.
    fn insert(&mut self, key: &str) -> Slot<'_>;

    /// Adds a null, or returns false if the values cannot be null.
    fn insert_null(&mut self, key: &str) -> bool;
}

impl Slot<'_> {
    /// What it takes, for an error message.
    pub(super) fn expected(&self) -> String {
        let expected = match self {
            Slot::Bool(_) => "a boolean",
            Slot::I32(_) => "a 32-bit integer",
            Slot::I64(_) => "a 64-bit integer",
            Slot::Number(_) => "a number that a 64-bit float can hold",
            Slot::Text(_) | Slot::OpenEnum(_) | Slot::DateTime(_) => "a string",
            Slot::IntOrString(_) => "a 64-bit integer or a string",
            Slot::Time(_) => "an RFC 3339 time",
            Slot::List(_) | Slot::Packed(_) => "a list",
            Slot::Map(_) | Slot::Struct(_) | Slot::Unknown(_) => "an object",
            Slot::Json(_) | Slot::Replacement(_) | Slot::Ignored => "a JSON value",
            Slot::Constant(accepted) => return format!("{:?}", accepted[0]),
        };
        expected.to_owned()
    }
}
