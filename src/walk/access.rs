//! The ways in which a struct holds a field. Each has a `show`, a `slot` and a `clone`, and generated code
//! names the one that fits: coherence allows no [`Walkable`](super::Walkable) for a `Box` or a user's type.
//!
//! These functions are compiled once for each type of field, hundreds of times in a large schema. So they spell out
//! what `get_or_insert_default` and the `Clone` of `Box` and `Vec` do, each of which compiles several more.

#![expect(missing_docs, reason = "the functions of every module are the same three")]

use super::{Intent, Slot};

fn open_or_clear<T: Default>(field: &mut T, intent: Intent, open: fn(&mut T) -> Slot<'_>) -> Slot<'_> {
    match intent {
        Intent::Fill => open(field),
        Intent::Clear => {
            *field = T::default();
            Slot::Ignored
        }
    }
}

/// A [`Walkable`](super::Walkable) as it is.
pub mod plain {
    use crate::walk::{Intent, Sink, Slot, Walkable};

    #[inline]
    pub fn show<'a, T: Walkable>(field: &'a T, index: usize, sink: &mut dyn Sink<'a>) {
        field.show_as(index, sink);
    }

    // One copy per type of field builds faster than one per field.
    #[inline(never)]
    pub fn slot<T: Walkable>(field: &mut T, intent: Intent) -> Slot<'_> {
        if let Intent::Fill = intent {
            return field.open();
        }
        *field = T::default();
        Slot::Ignored
    }

    #[inline]
    pub fn clone<T: Clone>(field: &T) -> T {
        field.clone()
    }
}

/// An optional struct.
pub mod boxed {
    pub use crate::walk::erase::boxed_slot as slot;
    use crate::walk::{Sink, Struct};

    #[inline]
    pub fn show<'a, T: Struct>(field: &'a Option<Box<T>>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(value) = field {
            sink.structure(index, &**value);
        }
    }

    #[inline]
    pub fn clone<T: Clone>(field: &Option<Box<T>>) -> Option<Box<T>> {
        match field {
            Some(value) => Some(Box::new(T::clone(value))),
            None => None,
        }
    }
}

/// A list of structs.
pub mod structs {
    pub use super::plain::{show, slot};

    pub fn clone<T: Clone>(field: &Vec<T>) -> Vec<T> {
        let mut items = Vec::with_capacity(field.len());
        while items.len() < field.len() {
            _ = items.push_mut(field.as_slice()[items.len()].clone());
        }
        items
    }
}

/// The same in an `Option`.
pub mod optional_structs {
    pub use super::plain::{show, slot};

    #[inline]
    pub fn clone<T: Clone>(field: &Option<Vec<T>>) -> Option<Vec<T>> {
        match field {
            Some(items) => Some(super::structs::clone(items)),
            None => None,
        }
    }
}

/// A user's type, or a list or map of them.
pub mod replaced {
    pub use super::plain::clone;
    use crate::walk::{Intent, Replacement, Sink, Slot, View};

    pub fn show<'a, T: Replacement>(field: &'a T, index: usize, sink: &mut dyn Sink<'a>) {
        sink.field(index, View::Replacement(field));
    }

    pub fn slot<T: Replacement + Default>(field: &mut T, intent: Intent) -> Slot<'_> {
        super::open_or_clear(field, intent, |field| Slot::Replacement(field))
    }
}

/// The same in an `Option`.
pub mod optional_replaced {
    pub use super::plain::clone;
    use crate::walk::{Intent, Replacement, Sink, Slot};

    pub fn show<'a, T: Replacement>(field: &'a Option<T>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(value) = field {
            super::replaced::show(value, index, sink);
        }
    }

    pub fn slot<T: Replacement + Default>(field: &mut Option<T>, intent: Intent) -> Slot<'_> {
        super::open_or_clear(field, intent, |field| Slot::Replacement(field.get_or_insert_default()))
    }
}

/// The same in an `Option<Box<_>>`.
pub mod boxed_replaced {
    pub use super::plain::clone;
    use crate::walk::{Intent, Replacement, Sink, Slot};

    pub fn show<'a, T: Replacement>(field: &'a Option<Box<T>>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(value) = field {
            super::replaced::show(&**value, index, sink);
        }
    }

    pub fn slot<T: Replacement + Default>(field: &mut Option<Box<T>>, intent: Intent) -> Slot<'_> {
        super::open_or_clear(field, intent, |field| Slot::Replacement(&mut **field.get_or_insert_default()))
    }
}

/// An optional time of k8s-openapi's, which has no `Default`.
pub(crate) mod time {
    use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

    use crate::walk::{Intent, Sink, Slot, View};

    pub fn show<'a>(field: &'a Option<Time>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(time) = field {
            sink.field(index, View::Time(time));
        }
    }

    pub fn slot(field: &mut Option<Time>, intent: Intent) -> Slot<'_> {
        super::open_or_clear(field, intent, |field| Slot::Time(field))
    }
}
