//! How each type that a field can have is viewed and filled.
//!
//! The generic methods are `#[inline]` so that they are compiled in the codegen unit of `outlined`, which calls them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde_json::Value;

use super::{ListSlot, ListView, MapSlot, MapView, Nullable, Sink, Slot, Struct, View, erase};
use crate::{DateTime, IntOrString};

/// A type that a field, list item or map value can have.
#[doc(hidden)]
pub trait Walkable: Default {
    /// Whether its `Default` stands for `null`.
    const NULLABLE: bool = false;

    /// Borrows it.
    fn view(&self) -> View<'_>;

    /// Opens it for filling.
    fn open(&mut self) -> Slot<'_>;

    /// Passes it to `sink` as the field at `index`, if it is set.
    #[inline]
    fn show_as<'a>(&'a self, index: usize, sink: &mut dyn Sink<'a>) {
        sink.field(index, self.view());
    }
}

macro_rules! scalar_fields {
    ($($ty:ty: $slot:ident, |$value:ident| $view:expr;)*) => {$(
        impl Walkable for $ty {
            #[inline]
            fn view(&self) -> View<'_> {
                let $value = self;
                $view
            }

            #[inline]
            fn open(&mut self) -> Slot<'_> {
                Slot::$slot(self)
            }
        }
    )*};
}

scalar_fields! {
    bool: Bool, |value| View::Bool(*value);
    i32: I32, |value| View::Integer(i64::from(*value));
    i64: I64, |value| View::Integer(*value);
    f64: Number, |value| View::Number(*value);
    DateTime: DateTime, |value| View::TypedText(value);
    IntOrString: IntOrString, |value| View::IntOrString(value);
}

impl Walkable for String {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Text(self)
    }

    #[inline]
    fn open(&mut self) -> Slot<'_> {
        Slot::Text(self)
    }

    #[inline]
    fn show_as<'a>(&'a self, index: usize, sink: &mut dyn Sink<'a>) {
        sink.text(index, self);
    }
}

impl Walkable for Value {
    const NULLABLE: bool = true;

    #[inline]
    fn view(&self) -> View<'_> {
        View::Json(self)
    }

    #[inline]
    fn open(&mut self) -> Slot<'_> {
        Slot::Json(self)
    }
}

impl<T: Struct + Default> Walkable for T {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Struct(erase::shared(self))
    }

    #[inline]
    fn open(&mut self) -> Slot<'_> {
        Slot::Struct(erase::exclusive(self))
    }

    #[inline]
    fn show_as<'a>(&'a self, index: usize, sink: &mut dyn Sink<'a>) {
        sink.structure(index, self);
    }
}

impl<T: Walkable> Walkable for Option<T> {
    const NULLABLE: bool = true;

    #[inline]
    fn view(&self) -> View<'_> {
        View::Nullable(self)
    }

    #[inline]
    fn open(&mut self) -> Slot<'_> {
        match self {
            Some(value) => value.open(),
            None => self.insert(T::default()).open(),
        }
    }

    #[inline]
    fn show_as<'a>(&'a self, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(value) = self {
            value.show_as(index, sink);
        }
    }
}

impl<T: Walkable> Nullable for Option<T> {
    #[inline]
    fn get(&self) -> Option<View<'_>> {
        self.as_ref().map(T::view)
    }
}

impl<T: Walkable> Walkable for Vec<T> {
    #[inline]
    fn view(&self) -> View<'_> {
        View::List(self)
    }

    #[inline]
    fn open(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}

impl<T: Walkable> ListView for Vec<T> {
    #[inline]
    fn item(&self, index: usize) -> Option<View<'_>> {
        if index < self.len() { Some(self[index].view()) } else { None }
    }
}

impl<T: Walkable> ListSlot for Vec<T> {
    #[inline]
    fn push(&mut self) -> Slot<'_> {
        // Most lists hold one or two items, and `Vec` on its own starts with room for four.
        if self.len() < 2 {
            self.reserve_exact(1);
        }
        let index = self.len();
        self.push(T::default());
        self.as_mut_slice()[index].open()
    }

    #[inline]
    fn push_null(&mut self) -> bool {
        if T::NULLABLE {
            self.push(T::default());
        }
        T::NULLABLE
    }
}

impl<T: Walkable> Walkable for BTreeMap<String, T> {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Map(self)
    }

    #[inline]
    fn open(&mut self) -> Slot<'_> {
        Slot::Map(self)
    }
}

impl<T: Walkable> MapView for BTreeMap<String, T> {
    #[inline]
    fn each<'a>(&'a self, visit: &mut dyn FnMut(&'a str, View<'a>)) {
        for (key, value) in self {
            visit(key, value.view());
        }
    }
}

impl<T: Walkable> MapSlot for BTreeMap<String, T> {
    #[inline]
    fn insert(&mut self, key: &str) -> Slot<'_> {
        match self.entry(key.to_owned()) {
            Entry::Vacant(entry) => entry.insert(T::default()).open(),
            Entry::Occupied(mut entry) => {
                entry.insert(T::default());
                entry.into_mut().open()
            }
        }
    }

    #[inline]
    fn insert_null(&mut self, key: &str) -> bool {
        if T::NULLABLE {
            self.insert(key.to_owned(), T::default());
        }
        T::NULLABLE
    }
}

impl MapView for serde_json::Map<String, Value> {
    fn each<'a>(&'a self, visit: &mut dyn FnMut(&'a str, View<'a>)) {
        for (key, value) in self {
            visit(key, View::Json(value));
        }
    }
}

impl MapSlot for serde_json::Map<String, Value> {
    fn insert(&mut self, key: &str) -> Slot<'_> {
        Slot::Json(self.entry(key).or_insert(Value::Null))
    }

    fn insert_null(&mut self, key: &str) -> bool {
        self.insert(key.to_owned(), Value::Null);
        true
    }
}
