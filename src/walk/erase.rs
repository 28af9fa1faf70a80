//! The ways from a struct to its `dyn Object`.
//!
//! A codegen unit that makes one gets its own copy of the methods of that struct and of all below it.
//! These functions are never inlined and share a module, and so a unit, which leaves a single copy.

use super::{Object, Slot};

/// Borrows a struct.
#[inline(never)]
pub fn shared<T: Object>(object: &T) -> &dyn Object {
    object
}

/// Opens a struct.
#[inline(never)]
pub fn open<T: Object>(object: &mut T) -> Slot<'_> {
    Slot::Object(object)
}

/// Sets and opens an optional struct.
#[inline(never)]
pub fn open_boxed<T: Object + Default>(field: &mut Option<Box<T>>) -> Slot<'_> {
    Slot::Object(&mut **field.get_or_insert_default())
}
