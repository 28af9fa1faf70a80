//! `{ name: value, ..base }`

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use k8s_openapi::ByteString;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::util::intstr;

use super::key::{Base, Keys};
use crate::walk::{OpenEnum, Struct, erase};
use crate::{DateTime, IntOrString, UnknownFields};

/// Gives a field's struct to be filled. An absent one starts from its default.
///
/// The receiver is an array, since that gives a third choice: as it is, borrowed, and as a slice.
pub trait OpenBox<'a, T> {
    fn __open(self) -> &'a mut T;
}

impl<'a, T: Default> OpenBox<'a, T> for [&'a mut Option<Box<T>>; 1] {
    #[inline]
    fn __open(self) -> &'a mut T {
        self[0].get_or_insert_default()
    }
}

impl<'a, T> OpenBox<'a, T> for [&'a mut Box<T>; 1] {
    #[inline]
    fn __open(self) -> &'a mut T {
        self[0]
    }
}

pub trait OpenOption<T> {
    fn __open(&mut self) -> &mut T;
}

impl<T: Default> OpenOption<T> for [&mut Option<T>; 1] {
    #[inline]
    fn __open(&mut self) -> &mut T {
        self[0].get_or_insert_default()
    }
}

pub trait OpenBare<T> {
    fn __open(&mut self) -> &mut T;
}

impl<T> OpenBare<T> for [&mut T] {
    #[inline]
    fn __open(&mut self) -> &mut T {
        self[0]
    }
}

/// A type that braces can only stand for if they hold certain keys. The generator implements it for each struct
/// with required fields.
#[doc(hidden)]
pub trait Requires<Given, Paths> {
    /// Makes the default value what `{}` stands for.
    #[inline]
    fn complete(&mut self) {}
}

/// Compiles only if the struct has the keys that it requires. An error would quote any impl but a blanket one.
pub trait Check<Given, Paths> {
    #[doc(hidden)]
    fn __check(&mut self, keys: Keys<Given>);
}

impl<T: Requires<Given, Paths>, Given, Paths> Check<Given, Paths> for T {
    #[inline]
    fn __check(&mut self, _: Keys<Given>) {
        self.complete();
    }
}

/// Keys that a map can have without quotes, which is none.
#[diagnostic::on_unimplemented(
    message = "this is a map or free-form JSON, so its keys go in quotes",
    label = "write `\"key\": value`, or `(expression): value` for a key that is computed"
)]
pub trait QuotedKeys {}

#[diagnostic::do_not_recommend]
impl QuotedKeys for () {}
#[diagnostic::do_not_recommend]
impl QuotedKeys for Base {}

macro_rules! maps {
    ($([$($generics:tt)*] $ty:ty),*) => {$(
        impl<Given: QuotedKeys, $($generics)*> Requires<Given, ()> for $ty {
            /// A `Default` of the user's own may have put entries in it.
            fn complete(&mut self) {
                self.clear();
            }
        }
    )*};
}

maps!([K, V] BTreeMap<K, V>, [K, V, H] HashMap<K, V, H>, [] serde_json::Map<String, serde_json::Value>);

impl<Given: QuotedKeys> Requires<Given, ()> for UnknownFields {}

/// Nothing has it. Without it, `{}` would stand for the default of any type.
#[diagnostic::on_unimplemented(message = "mismatched types", label = "expected `{T}`, found an object")]
pub trait Object<T> {}

macro_rules! no_objects {
    ($($([$($generics:tt)*])? $ty:path),*) => {$(
        impl<Given: Object<Self>, $($($generics)*)?> Requires<Given, ()> for $ty {}
    )*};
}

no_objects!(bool, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64, String);
no_objects!(DateTime, IntOrString, intstr::IntOrString, Quantity, ByteString);
no_objects!([T] Option<T>, [T] Vec<T>, [T] BTreeSet<T>, [T, H] HashSet<T, H>);

/// Keeps the impl for enums apart from all others.
pub struct Enum;

impl<E: OpenEnum, Given: Object<E>> Requires<Given, Enum> for E {}

/// The place for a struct's `..base`.
#[inline]
pub fn no_base<T>(_: &T) -> Option<T> {
    None
}

/// Does to a base what the setters of these fields would: it forgets that they were null or missing.
pub trait Forget {
    #[doc(hidden)]
    fn __forget(self, names: &[&str]);
}

impl<T: Struct> Forget for &mut T {
    #[inline]
    fn __forget(self, names: &[&str]) {
        forget(erase::exclusive(self), names);
    }
}

fn forget(base: &mut dyn Struct, names: &[&str]) {
    let table = base.parts().0;
    let Some(unknown) = base.unknown_fields_mut().filter(|unknown| !unknown.is_untouched()) else { return };
    for (_, key) in table.names().1.zip(table.keys).filter(|(name, _)| names.contains(name)) {
        unknown.forget(key);
    }
}

/// The steps above, for a type that they don't know.
pub trait AnyStruct {
    #[inline]
    #[doc(hidden)]
    fn __check<Given>(&self, _: Keys<Given>) {}

    #[inline]
    #[doc(hidden)]
    fn __forget(&self, _: &[&str]) {}
}

impl<T> AnyStruct for &mut T {}
