//! The ways in which a struct holds a field. Each has a `show` and a `slot`, and generated code
//! names the one that fits: coherence allows no [`Walkable`](super::Walkable) for a `Box` or a user's type.

#![expect(missing_docs, reason = "the functions of every module are the same two")]

use super::{Intent, Slot};

#[inline(always)]
pub(super) fn open_or_clear<T: Default>(field: &mut T, intent: Intent, open: fn(&mut T) -> Slot<'_>) -> Slot<'_> {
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
        super::open_or_clear(field, intent, T::open)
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
}

/// A user's type, or a list or map of them.
pub mod replaced {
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
