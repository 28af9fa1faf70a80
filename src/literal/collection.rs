//! `[item, ..items]` and `{ "key": value, ..entries }`

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::iter::Flatten;
use std::option;

use serde_json::Value;

use crate::UnknownFields;

/// A list or a map. The key of a list is `()`.
pub trait Collection: Default {
    type Key;
    type Item;

    #[inline]
    fn with_room(_: usize) -> Self {
        Self::default()
    }

    fn add(&mut self, key: Self::Key, item: Self::Item);
}

/// A field that brackets can stand for.
#[diagnostic::on_unimplemented(message = "mismatched types", label = "expected `{Self}`, found a list")]
pub trait List<C> {
    /// Sets it to an empty list, with room for this many items.
    fn open(&mut self, room: usize) -> Opened<'_, C>;
}

/// A field that braces with quoted keys can stand for.
#[diagnostic::on_unimplemented(
    message = "mismatched types",
    label = "expected `{Self}`, found a map",
    note = "quoted keys make a map; the fields of a struct go by their Rust names, without quotes"
)]
pub trait Map<C> {
    /// Sets it to an empty map, with room for this many entries.
    fn open(&mut self, room: usize) -> Opened<'_, C>;
}

macro_rules! collections {
    ($($sort:ident [$($generics:tt)*] $ty:ty: $key:ty => $item:ty { $($methods:tt)* })*) => {$(
        impl<$($generics)*> Collection for $ty {
            type Key = $key;
            type Item = $item;
            $($methods)*
        }

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $sort<Self> for $ty {
            #[inline]
            fn open(&mut self, room: usize) -> Opened<'_, Self> {
                *self = Self::with_room(room);
                Opened(self)
            }
        }
    )*};
}

collections! {
    List [T] Vec<T>: () => T {
        #[inline] fn with_room(room: usize) -> Self { Self::with_capacity(room) }
        #[inline] fn add(&mut self, (): (), item: T) { self.push(item); }
    }
    List [T] VecDeque<T>: () => T {
        fn add(&mut self, (): (), item: T) { self.push_back(item); }
    }
    List [T: Ord] BTreeSet<T>: () => T {
        fn add(&mut self, (): (), item: T) { self.insert(item); }
    }
    List [T: Eq + Hash, H: BuildHasher + Default] HashSet<T, H>: () => T {
        fn add(&mut self, (): (), item: T) { self.insert(item); }
    }
    Map [K: Ord, T] BTreeMap<K, T>: K => T {
        #[inline] fn add(&mut self, key: K, value: T) { self.insert(key, value); }
    }
    Map [K: Eq + Hash, T, H: BuildHasher + Default] HashMap<K, T, H>: K => T {
        fn add(&mut self, key: K, value: T) { self.insert(key, value); }
    }
    Map [] serde_json::Map<String, Value>: String => Value {
        fn add(&mut self, key: String, value: Value) { self.insert(key, value); }
    }
    Map [] UnknownFields: String => Value {
        fn add(&mut self, key: String, value: Value) { self.insert(key, value); }
    }
}

macro_rules! wrapped {
    ($($sort:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: $sort<C> + Default, C> $sort<C> for Option<T> {
            #[inline]
            fn open(&mut self, room: usize) -> Opened<'_, C> {
                self.insert(T::default()).open(room)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: $sort<C>, C> $sort<C> for Box<T> {
            #[inline]
            fn open(&mut self, room: usize) -> Opened<'_, C> {
                T::open(self, room)
            }
        }
    )*};
}

wrapped!(List Map);

/// A list or map that has just been emptied.
pub struct Opened<'a, C>(pub(super) &'a mut C);

impl<'a, T, C: Collection<Item = Option<T>>> Opened<'a, C> {
    /// Where items are nullable, `None` is one.
    #[inline]
    pub fn __items(self) -> Items<'a, C, T> {
        Items { target: self.0, item: Some, key: None, next: None }
    }
}

/// Elsewhere `None` is left out.
pub trait AnyItems<'a, C: Collection> {
    fn __items(self) -> Items<'a, C, C::Item>;
}

impl<'a, C: Collection> AnyItems<'a, C> for Opened<'a, C> {
    #[inline]
    fn __items(self) -> Items<'a, C, C::Item> {
        Items { target: self.0, item: std::convert::identity, key: None, next: None }
    }
}

/// A list or map that is being filled. The expansion sets `key` and `next` as it sets any optional field.
pub struct Items<'a, C: Collection, T> {
    target: &'a mut C,
    item: fn(Option<T>) -> Option<C::Item>,
    pub key: Option<C::Key>,
    pub next: Option<T>,
}

impl<C: Collection, T> Items<'_, C, T> {
    /// Adds `next` under this key.
    #[inline]
    pub fn add(&mut self, key: impl Into<C::Key>) {
        if let Some(item) = (self.item)(self.next.take()) {
            self.target.add(key.into(), item);
        }
    }

    /// Adds `next` to a list.
    #[inline]
    pub fn push(&mut self)
    where
        C: Collection<Key = ()>,
    {
        self.add(());
    }

    /// Adds `next` under `key`.
    #[inline]
    pub fn insert(&mut self) {
        if let Some(key) = self.key.take() {
            self.add(key);
        }
    }
}

/// What follows `..` in a list or map.
pub struct Spread<T>(pub T);

impl<I: IntoIterator> Spread<Option<I>> {
    #[inline]
    pub fn __each(self) -> Flatten<option::IntoIter<I>> {
        self.0.into_iter().flatten()
    }
}

impl<'a, I> Spread<&'a Option<I>>
where
    &'a I: IntoIterator,
{
    #[inline]
    pub fn __each(self) -> Flatten<option::Iter<'a, I>> {
        self.0.iter().flatten()
    }
}

/// Anything but an optional list or map is iterated as it is.
pub trait AnySpread<T> {
    fn __each(self) -> T;
}

impl<T> AnySpread<T> for Spread<T> {
    #[inline]
    fn __each(self) -> T {
        self.0
    }
}
