//! The ways in which a struct holds a field. Each has a `show` and an `open`, and generated code
//! names the one that fits: coherence allows no [`Field`](super::Field) for a `Box` or a user's type.

#![expect(missing_docs, reason = "the functions of every module are the same two")]

/// A [`Field`](super::Field) as it is.
pub mod plain {
    use crate::walk::{Field, Sink, Slot};

    #[inline]
    pub fn show<'a, T: Field>(field: &'a T, index: usize, sink: &mut dyn Sink<'a>) {
        field.show_as(index, sink);
    }

    #[inline]
    pub fn open<T: Field>(field: &mut T) -> Slot<'_> {
        field.open()
    }
}

/// An optional struct.
pub mod boxed {
    pub use crate::walk::erase::open_boxed as open;
    use crate::walk::{Object, Sink};

    #[inline]
    pub fn show<'a, T: Object>(field: &'a Option<Box<T>>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(object) = field {
            sink.object(index, &**object);
        }
    }
}

/// A user's type, or a list or map of them.
pub mod foreign {
    use crate::walk::{Foreign, Sink, Slot, View};

    pub fn show<'a, T: Foreign>(field: &'a T, index: usize, sink: &mut dyn Sink<'a>) {
        sink.field(index, View::Foreign(field));
    }

    pub fn open<T: Foreign>(field: &mut T) -> Slot<'_> {
        Slot::Foreign(field)
    }
}

/// The same in an `Option`.
pub mod optional_foreign {
    use crate::walk::{Foreign, Sink, Slot};

    pub fn show<'a, T: Foreign>(field: &'a Option<T>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(value) = field {
            super::foreign::show(value, index, sink);
        }
    }

    pub fn open<T: Foreign + Default>(field: &mut Option<T>) -> Slot<'_> {
        Slot::Foreign(field.get_or_insert_default())
    }
}

/// The same in an `Option<Box<_>>`.
pub mod boxed_foreign {
    use crate::walk::{Foreign, Sink, Slot};

    pub fn show<'a, T: Foreign>(field: &'a Option<Box<T>>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(value) = field {
            super::foreign::show(&**value, index, sink);
        }
    }

    pub fn open<T: Foreign + Default>(field: &mut Option<Box<T>>) -> Slot<'_> {
        Slot::Foreign(&mut **field.get_or_insert_default())
    }
}

/// An optional time of k8s-openapi's, which has no `Default`.
pub(crate) mod time {
    use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;

    use crate::walk::{Sink, Slot, View};

    pub fn show<'a>(field: &'a Option<Time>, index: usize, sink: &mut dyn Sink<'a>) {
        if let Some(time) = field {
            sink.field(index, View::Time(time));
        }
    }

    pub fn open(field: &mut Option<Time>) -> Slot<'_> {
        Slot::Time(field)
    }
}
