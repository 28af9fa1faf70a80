//! `[item, ..items]` and `{ "key": value, ..entries }`

use std::iter::Flatten;
use std::option;

use super::collection::Collection;

/// A list or map that has just been emptied.
pub struct Opened<'a, C>(pub(super) &'a mut C);

impl<'a, T, C: Collection<Item = Option<T>>> Opened<'a, C> {
    /// Where items are nullable, `None` is one.
    #[inline]
    pub fn __items(self) -> Items<'a, C, T> {
        Items { target: self.0, key: None, next: None }
    }
}

/// Elsewhere `None` is left out.
pub trait AnyItems<'a, C: Collection> {
    fn __items(self) -> Items<'a, C, C::Item>;
}

impl<'a, C: Collection> AnyItems<'a, C> for Opened<'a, C> {
    #[inline]
    fn __items(self) -> Items<'a, C, C::Item> {
        Items { target: self.0, key: None, next: None }
    }
}

/// A list or map that is being filled. The expansion sets `key` and `next` as it sets any optional field.
pub struct Items<'a, C: Collection, T> {
    target: &'a mut C,
    pub key: Option<C::Key>,
    pub next: Option<T>,
}

/// What a list or map holds for a `T` that may be absent.
pub trait Item<T>: Sized {
    fn of(next: Option<T>) -> Option<Self>;
}

impl<T> Item<T> for T {
    #[inline]
    fn of(next: Option<T>) -> Option<T> {
        next
    }
}

impl<T> Item<T> for Option<T> {
    #[inline]
    fn of(next: Option<T>) -> Option<Self> {
        Some(next)
    }
}

impl<C: Collection<Item: Item<T>>, T> Items<'_, C, T> {
    /// Adds `next` under this key.
    #[inline]
    pub fn add(&mut self, key: impl Into<C::Key>) {
        if let Some(item) = C::Item::of(self.next.take()) {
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

impl<T: Default> Items<'_, Vec<T>, T> {
    /// Adds a struct to be filled where it stays, which spares copying it. `next` remains empty.
    #[inline]
    pub fn __open_item(&mut self) -> &mut T {
        let index = self.target.len();
        self.target.push(T::default());
        &mut self.target[index]
    }
}

/// Any other list or map takes a struct by way of `next`.
pub trait OpenItem<T> {
    fn __open_item(&mut self) -> &mut T;
}

impl<C: Collection, T: Default> OpenItem<T> for Items<'_, C, T> {
    #[inline]
    fn __open_item(&mut self) -> &mut T {
        self.next.get_or_insert_default()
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
