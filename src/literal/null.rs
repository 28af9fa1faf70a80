//! `null`

use super::collection::Collection;
use super::items::Items;
use super::key::Key;
use crate::walk::{Struct, erase};

/// A struct whose field of this name is nullable. The generator implements it.
#[doc(hidden)]
pub trait NullableField<Name> {
    /// The field's key in JSON.
    const KEY: &'static str;
}

/// Gives `None` for a nullable field, whose struct then writes `null`.
pub trait RememberNull {
    fn __null<T>(self) -> Option<T>;
}

impl<S: Struct + NullableField<Key<NAME>>, const NAME: u32> RememberNull for (&mut S, Key<NAME>) {
    #[inline]
    fn __null<T>(self) -> Option<T> {
        if let Some(unknown) = erase::exclusive(self.0).unknown_fields_mut() {
            unknown.set_null(S::KEY);
        }
        None
    }
}

/// Any other field can be null only if it is free-form.
#[diagnostic::on_unimplemented(
    message = "this field is not nullable",
    label = "expected `{Field}`, found `null`",
    note = "leave the field out, or give it `None`"
)]
pub trait JsonNull<Field> {
    fn __null(&self) -> Field;
}

#[diagnostic::do_not_recommend]
impl<S, Field: FreeFormField, const NAME: u32> JsonNull<Field> for (&mut S, Key<NAME>) {
    #[inline]
    fn __null(&self) -> Field {
        Field::null()
    }
}

pub trait FreeFormField {
    fn null() -> Self;
}

impl<T: FreeFormField> FreeFormField for Option<T> {
    #[inline]
    fn null() -> Self {
        Some(T::null())
    }
}

/// Makes `null` the next item of a list or value of a map.
#[diagnostic::on_unimplemented(message = "this list or map cannot hold `null`", label = "leave it out")]
pub trait AddNull {
    fn null(&mut self);
}

#[diagnostic::do_not_recommend]
impl<C: Collection, T> AddNull for Items<'_, C, T>
where
    C::Item: NullItem<T>,
{
    #[inline]
    fn null(&mut self) {
        self.next = C::Item::null();
    }
}

pub trait NullItem<T> {
    fn null() -> Option<T>;
}

impl<T> NullItem<T> for Option<T> {
    #[inline]
    fn null() -> Option<T> {
        None
    }
}
