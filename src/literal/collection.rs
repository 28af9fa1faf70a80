//! The types that a list or a map in a literal can stand for.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use serde_json::Value;

use super::items::Opened;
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
                self.get_or_insert_default().open(room)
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
