//! The steps from a struct to those below it that a program must compile only once.
//!
//! A codegen unit that makes a `dyn Struct`, or clones or drops a struct, gets its own copy of that code for the struct
//! and for all below it. These functions are never inlined and share a module, and so a unit, to keep the copies few.

use super::{Intent, Slot, Struct, Walkable};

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

/// Sets and opens a field, or clears it.
#[inline(never)]
pub fn plain_slot<T: Walkable>(field: &mut T, intent: Intent) -> Slot<'_> {
    if let Intent::Fill = intent {
        return field.open();
    }
    rarely();
    *field = T::default();
    Slot::Ignored
}

/// Sets and opens an optional struct, or clears it.
#[inline(never)]
pub fn boxed_slot<T: Struct + Default>(field: &mut Option<Box<T>>, intent: Intent) -> Slot<'_> {
    match (intent, &field) {
        (Intent::Fill, Some(_)) => {}
        (Intent::Fill, None) => *field = Some(Box::new(T::default())),
        (Intent::Clear, _) => {
            rarely();
            *field = None;
        }
    }
    match field {
        Some(value) => Slot::Struct(&mut **value),
        None => Slot::Ignored,
    }
}

#[inline(never)]
pub(super) fn clone_into_box<T: Clone>(value: &T) -> Box<T> {
    Box::new(value.clone())
}

/// Clones a list of structs.
#[inline(never)]
pub fn clone_list<T: Clone>(field: &Vec<T>) -> Vec<T> {
    let mut items = Vec::with_capacity(field.len());
    while items.len() < field.len() {
        items.push(field.as_slice()[items.len()].clone());
    }
    items
}

/// Tells the optimizer that its branch is seldom taken.
#[cold]
#[inline(always)]
fn rarely() {}
