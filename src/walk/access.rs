//! The ways in which a struct holds a field. Each public one has a `show`, a `slot`, a `clone` and an `eq`, and
//! generated code names the one that fits: coherence allows no [`Walkable`](super::Walkable) for a `Box` or a user's
//! type.
//!
//! These functions are compiled once for each type of field, hundreds of times in a large schema. So they spell out
//! what `get_or_insert_default` and the impls of `Box` and `Vec` do, each of which compiles several more.

#![expect(missing_docs, reason = "the functions of every module are the same four")]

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
    pub use crate::walk::outlined::plain_slot as slot;
    use crate::walk::{Sink, Walkable};

    #[inline]
    pub fn show<'a, T: Walkable>(field: &'a T, index: usize, sink: &mut dyn Sink<'a>) {
        field.show_as(index, sink);
    }

    #[inline]
    pub fn clone<T: Clone>(field: &T) -> T {
        field.clone()
    }

    #[inline]
    pub fn eq<T: PartialEq>(one: &T, other: &T) -> bool {
        *one == *other
    }
}

/// The metadata of a Resource or Patch.
pub mod metadata {
    pub use super::plain::{clone, show, slot};
    pub use crate::walk::metadata::is_same_metadata as eq;
}

/// An optional struct.
pub mod boxed {
    pub use crate::walk::outlined::boxed_slot as slot;
    use crate::walk::{Sink, Struct, compare, outlined};

    #[inline]
    pub fn show<'a, T: Struct>(field: &'a Option<Box<T>>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(value) = field {
            sink.structure(index, &**value);
        }
    }

    #[inline]
    pub fn clone<T: Clone>(field: &Option<Box<T>>) -> Option<Box<T>> {
        match field {
            Some(value) => Some(outlined::clone_into_box::<T>(value)),
            None => None,
        }
    }

    #[inline]
    pub fn eq<T: PartialEq>(one: &Option<Box<T>>, other: &Option<Box<T>>) -> bool {
        match (one, other) {
            (Some(one), Some(other)) => compare::are_equal::<T>(one, other),
            (None, None) => true,
            _ => false,
        }
    }
}

/// A list of structs.
pub mod structs {
    pub use super::plain::{show, slot};
    pub use crate::walk::compare::are_lists_equal as eq;
    pub use crate::walk::outlined::clone_list as clone;
}

/// An optional list of structs.
pub mod optional_structs {
    pub use super::plain::{show, slot};

    #[inline]
    pub fn clone<T: Clone>(field: &Option<Vec<T>>) -> Option<Vec<T>> {
        match field {
            Some(items) => Some(super::structs::clone(items)),
            None => None,
        }
    }

    #[inline]
    pub fn eq<T: PartialEq>(one: &Option<Vec<T>>, other: &Option<Vec<T>>) -> bool {
        match (one, other) {
            (Some(one), Some(other)) => super::structs::eq(one, other),
            (None, None) => true,
            _ => false,
        }
    }
}

/// A user's type, or a list or map of them.
pub mod replaced {
    pub use super::plain::{clone, eq};
    use crate::walk::{Intent, Replacement, Sink, Slot, View};

    pub fn show<'a, T: Replacement>(field: &'a T, index: usize, sink: &mut dyn Sink<'a>) {
        sink.field(index, View::Replacement(field));
    }

    pub fn slot<T: Replacement + Default>(field: &mut T, intent: Intent) -> Slot<'_> {
        super::open_or_clear(field, intent, |field| Slot::Replacement(field))
    }
}

/// A user's type in an `Option`.
pub mod optional_replaced {
    pub use super::plain::{clone, eq};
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

/// A user's type in an `Option<Box<_>>`.
pub mod boxed_replaced {
    pub use super::plain::{clone, eq};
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
