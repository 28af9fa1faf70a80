//! Conversions of the options, boxes, lists and maps around a value.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::marker::PhantomData;

use super::Rule;
use crate::literal::collection::Collection;

/// A rule that goes one layer into a field's type, and there hands over to `Inner`.
pub trait Layered {
    type Inner;
}

pub struct Within<R>(PhantomData<R>);

impl<R> Layered for Within<R> {
    type Inner = R;
}

pub struct Present;
pub struct Maybe;
pub struct MaybeBorrowed;
pub struct InBox;
pub struct EachItem;
pub struct EachEntry;

impl<R: Layered<Inner: Rule<T, V, Way>>, T, V, Way> Rule<Option<T>, V, (Present, Way)> for R {
    #[inline]
    fn convert(value: V) -> Option<T> {
        Some(R::Inner::convert(value))
    }
}

impl<R: Layered<Inner: Rule<T, V, Way>>, T, V, Way> Rule<Option<T>, Option<V>, (Maybe, Way)> for R {
    #[inline]
    fn convert(value: Option<V>) -> Option<T> {
        value.map(R::Inner::convert)
    }
}

impl<'a, R: Layered<Inner: Rule<T, &'a V, Way>>, T, V, Way> Rule<Option<T>, &'a Option<V>, (MaybeBorrowed, Way)> for R {
    #[inline]
    fn convert(value: &'a Option<V>) -> Option<T> {
        value.as_ref().map(R::Inner::convert)
    }
}

impl<R: Layered<Inner: Rule<T, V, Way>>, T, V, Way> Rule<Box<T>, V, (InBox, Way)> for R {
    #[inline]
    fn convert(value: V) -> Box<T> {
        Box::new(R::Inner::convert(value))
    }
}

impl<R, C, V, Sort, Way> Rule<C, V, (EachItem, Sort, Way)> for R
where
    R: Layered<Inner: Rule<C::Item, V::Item, Way>>,
    C: Collection<Key = ()>,
    V: Many<Sort>,
{
    #[inline]
    fn convert(items: V) -> C {
        let items = items.into_iter();
        let mut list = C::with_room(items.size_hint().0);
        for item in items {
            list.add((), R::Inner::convert(item));
        }
        list
    }
}

impl<R, C, V, Key, Value, Sort, KeyWay, Way> Rule<C, V, (EachEntry, Sort, KeyWay, Way)> for R
where
    R: Layered<Inner: Rule<C::Item, Value, Way>>,
    C: Collection<Key: MapKey<Key, KeyWay>>,
    V: Many<Sort, Item = (Key, Value)>,
{
    #[inline]
    fn convert(entries: V) -> C {
        let mut map = C::default();
        for (key, value) in entries {
            map.add(MapKey::of(key), R::Inner::convert(value));
        }
        map
    }
}

/// `From`, also for the keys of a borrowed map of `&str`.
pub trait MapKey<Key, Way> {
    fn of(key: Key) -> Self;
}

impl<K: From<Key>, Key> MapKey<Key, ()> for K {
    #[inline]
    fn of(key: Key) -> Self {
        key.into()
    }
}

impl<'a, Key: ?Sized> MapKey<&&'a Key, EachEntry> for String
where
    Self: From<&'a Key>,
{
    #[inline]
    fn of(key: &&'a Key) -> Self {
        (*key).into()
    }
}

/// An iterator or a collection. An `Option` and a `Result` are `IntoIterator` too, and must not pass for lists.
pub trait Many<Sort>: IntoIterator {}

pub struct Lazy;

impl<I: Iterator> Many<Lazy> for I {}
impl<T> Many<()> for &[T] {}

macro_rules! many {
    ($([$($generics:tt)*] $ty:ty),*) => {$(
        impl<$($generics)*> Many<()> for $ty {}
        impl<$($generics)*> Many<()> for &$ty {}
    )*};
}

many!([T] Vec<T>, [T] VecDeque<T>, [T] Box<[T]>, [T, const N: usize] [T; N], [T] BTreeSet<T>, [T, H] HashSet<T, H>);
many!([K, V] BTreeMap<K, V>, [K, V, H] HashMap<K, V, H>, [] serde_json::Map<String, serde_json::Value>);
