//! The ways from a struct to its `dyn Struct`.
//!
//! A codegen unit that makes one gets its own copy of the methods of that struct and of all below it.
//! These functions are never inlined and share a module, and so a unit, to keep those copies few.

use super::{Intent, Slot, Struct};

/// Borrows a struct.
#[inline(never)]
pub fn shared<T: Struct>(value: &T) -> &dyn Struct {
    value
}

/// Borrows a struct to change it.
#[inline(never)]
pub fn exclusive<T: Struct>(value: &mut T) -> &mut dyn Struct {
    value
}

/// Sets and opens an optional struct, or clears it.
#[inline(never)]
pub fn boxed_slot<T: Struct + Default>(field: &mut Option<Box<T>>, intent: Intent) -> Slot<'_> {
    match (intent, &field) {
        (Intent::Fill, Some(_)) => {}
        (Intent::Fill, None) => *field = Some(Box::new(T::default())),
        (Intent::Clear, _) => *field = None,
    }
    match field {
        Some(value) => Slot::Struct(&mut **value),
        None => Slot::Ignored,
    }
}

/// Lets this crate, and no other, walk a `T`. A public trait holds one in place of a [`Struct`] bound,
/// whose methods would show in users' generic code.
pub struct Eraser<T> {
    pub(crate) shared: fn(&T) -> &dyn Struct,
    pub(crate) exclusive: fn(&mut T) -> &mut dyn Struct,
}

impl<T: Struct> Eraser<T> {
    /// The only one.
    pub const NEW: Self = Self { shared, exclusive };
}
