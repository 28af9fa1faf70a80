//! Looking at a value whose type is not known.

use std::fmt::Debug;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde_json::Value;

use super::{Foreign, Object, Presence};
use crate::IntOrString;

/// A borrowed value.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each variant is named for what it holds")]
pub enum View<'a> {
    Bool(bool),
    Integer(i64),
    Number(f64),
    Text(&'a str),
    Word(&'a dyn Word),
    IntOrString(&'a IntOrString),
    Time(&'a Time),
    Json(&'a Value),
    Nullable(&'a dyn Nullable),
    List(&'a dyn ListView),
    Map(&'a dyn MapView),
    Object(&'a dyn Object),
    Foreign(&'a dyn Foreign),
}

/// Text with a type of its own: an enum or a time.
pub trait Word: AsRef<str> + Debug {}

impl<T: AsRef<str> + Debug> Word for T {}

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
    fn object(&mut self, index: usize, object: &'a dyn Object) {
        self.field(index, View::Object(object));
    }
}

impl<'a> Sink<'a> for Vec<(usize, View<'a>)> {
    fn field(&mut self, index: usize, value: View<'a>) {
        self.push((index, value));
    }
}

/// What a struct's JSON holds, besides `apiVersion` and `kind`.
pub(crate) struct Written<'a> {
    pub members: Vec<(usize, View<'a>)>,
    /// Unknown fields and remembered nulls.
    pub others: Vec<(&'a str, &'a Value)>,
}

impl<'a> Written<'a> {
    pub fn of(object: &'a dyn Object) -> Self {
        let (table, unknown) = object.parts();
        let mut members = Vec::new();
        object.show(&mut members);
        members.retain(|&(index, value)| !(unknown.was_missing(table.members[index].key) && value.is_default()));
        let is_taken = |key: &str| {
            table.identity.is_some_and(|identity| identity.accepted(key).is_some())
                || members.iter().any(|&(index, _)| table.members[index].key == key)
        };
        let others =
            unknown.iter().map(|(key, value)| (key.as_str(), value)).filter(|(key, _)| !is_taken(key)).collect();
        Self { members, others }
    }
}

/// The field of `object` with this key, if it is set.
pub(crate) fn member<'a>(object: &'a dyn Object, key: &str) -> Option<View<'a>> {
    struct Finder<'a>(usize, Option<View<'a>>);

    impl<'a> Sink<'a> for Finder<'a> {
        fn field(&mut self, index: usize, value: View<'a>) {
            if index == self.0 {
                self.1 = Some(value);
            }
        }
    }

    let mut finder = Finder(object.parts().0.index_of(key)?, None);
    object.show(&mut finder);
    finder.1
}

impl<'a> View<'a> {
    pub(crate) fn as_str(self) -> Option<&'a str> {
        match self {
            View::Text(text) => Some(text),
            View::Word(word) => Some(word.as_ref()),
            View::IntOrString(value) => value.as_str(),
            View::Json(json) => json.as_str(),
            _ => None,
        }
    }

    /// Whether the value equals its type's `Default`.
    fn is_default(self) -> bool {
        match self {
            View::Bool(value) => !value,
            View::Integer(value) => value == 0,
            View::Number(value) => value == 0.0,
            View::Text(_) | View::Word(_) => self.as_str() == Some(""),
            View::IntOrString(value) => *value == IntOrString::default(),
            View::Time(_) => false,
            View::Json(json) => json.is_null(),
            View::Nullable(value) => value.get().is_none(),
            View::List(list) => list.item(0).is_none(),
            View::Map(map) => {
                let mut is_empty = true;
                map.each(&mut |_, _| is_empty = false);
                is_empty
            }
            View::Object(object) => {
                let Written { members, others } = Written::of(object);
                let is_required = |index: usize| object.parts().0.members[index].presence == Presence::Required;
                others.is_empty() && members.into_iter().all(|(index, value)| is_required(index) && value.is_default())
            }
            View::Foreign(value) => value.is_default(),
        }
    }
}
