//! Looking at a value whose type is not known.

use std::fmt::Debug;

use crds_schema::packed::Tokens;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde_json::Value;

use super::{Replacement, Struct};
use crate::IntOrString;

/// A borrowed value.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each variant is named for what it holds")]
pub enum View<'a> {
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(&'a str),
    TypedText(&'a dyn TypedText),
    IntOrString(&'a IntOrString),
    Time(&'a Time),
    Json(&'a Value),
    Nullable(&'a dyn Nullable),
    List(&'a dyn ListView),
    Map(&'a dyn MapView),
    Struct(&'a dyn Struct),
    Replacement(&'a dyn Replacement),
    /// The tokens that a `Slot::Packed` made.
    Packed(&'a Tokens<'a>),
}

/// Text with a type of its own: an enum or a time.
pub trait TypedText: AsRef<str> + Debug {}

impl<T: AsRef<str> + Debug> TypedText for T {}

/// A list item or map value that may be null.
pub trait Nullable {
    /// The value, unless it is null.
    fn get(&self) -> Option<View<'_>>;
}

/// A list.
pub trait ListView {
    /// The item at `index`, if the list is that long.
    fn item(&self, index: usize) -> Option<View<'_>>;
}

impl<'a> dyn ListView + 'a {
    #[inline]
    pub(crate) fn items(&'a self) -> impl Iterator<Item = View<'a>> {
        (0..).map_while(|index| self.item(index))
    }
}

/// A map.
pub trait MapView {
    /// Calls `visit` with each entry.
    fn each<'a>(&'a self, visit: &mut dyn FnMut(&'a str, View<'a>));
}

/// Receives a struct's fields, by their index in its table.
pub trait Sink<'a> {
    /// Any field.
    fn field(&mut self, index: usize, value: View<'a>);

    /// Most fields are strings or structs, for which a sink may have a shorter way.
    fn text(&mut self, index: usize, text: &'a str) {
        self.field(index, View::Text(text));
    }

    /// See [`text`](Self::text).
    fn structure(&mut self, index: usize, value: &'a dyn Struct) {
        self.field(index, View::Struct(value));
    }
}

impl<'a> Sink<'a> for Vec<(usize, View<'a>)> {
    fn field(&mut self, index: usize, value: View<'a>) {
        self.push((index, value));
    }
}

/// The field of `value` with this key, if it is set.
pub(crate) fn member<'a>(value: &'a dyn Struct, key: &str) -> Option<View<'a>> {
    struct Finder<'a>(usize, Option<View<'a>>);

    impl<'a> Sink<'a> for Finder<'a> {
        fn field(&mut self, index: usize, value: View<'a>) {
            if index == self.0 {
                self.1 = Some(value);
            }
        }
    }

    let mut finder = Finder(value.parts().0.index_of(key)?, None);
    value.show(&mut finder);
    finder.1
}

impl<'a> View<'a> {
    pub(crate) fn as_str(self) -> Option<&'a str> {
        match self {
            View::Text(text) => Some(text),
            View::TypedText(text) => Some(text.as_ref()),
            View::IntOrString(value) => value.as_str(),
            View::Json(json) => json.as_str(),
            _ => None,
        }
    }

    /// The value itself, unless it is a null item or map value.
    pub(crate) fn unless_null(self) -> Option<Self> {
        match self {
            View::Nullable(value) => value.get(),
            value => Some(value),
        }
    }

    /// `null` for a value that cannot be written, which one that was just read never is.
    pub(crate) fn to_json(self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}
