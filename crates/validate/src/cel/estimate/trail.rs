//! How the server's estimate finds the schema of a value, with two slips that decide verdicts.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Amount, Size};
use crate::cel::Declared;
use crate::cel::declared::unescape;
use crate::release::Release;

#[derive(Clone, Copy)]
pub(super) enum Hop<'e> {
    Start,
    Field(&'e str),
    /// A list's item, or a map's value.
    Member,
    MapKey,
    ListIndex,
}

/// The way from `self` to a value. Empty for a value that the expression computed.
///
/// The first hop is never read. So one hop from a computed value leads to `self`, and an item of
/// `self.list.filter(..)` is taken to have the size of `self`.
#[derive(Clone, Default)]
pub(super) struct Trail<'e> {
    hops: Rc<RefCell<Vec<Hop<'e>>>>,
    length: usize,
}

impl<'e> Trail<'e> {
    pub fn start() -> Self {
        Self::default().then(Hop::Start)
    }

    /// The server's trails are Go slices, which double when they are full and otherwise share their
    /// memory. So in `a.b.all(x, a.c > x)`, the trail of `a.b` can turn into that of `a.c`.
    pub fn then(&self, hop: Hop<'e>) -> Self {
        let is_full = self.length == 0 || self.length.is_power_of_two();
        let hops = if is_full { Rc::new(self.hops.borrow()[..self.length].to_vec().into()) } else { self.hops.clone() };
        let trail = Self { hops, length: self.length + 1 };
        let mut hops = trail.hops.borrow_mut();
        match hops.get_mut(self.length) {
            Some(slot) => *slot = hop,
            None => hops.push(hop),
        }
        drop(hops);
        trail
    }

    /// `field` is what to call `scope`.
    pub fn size(&self, scope: Declared, field: &str, release: &Release, last: Option<Hop>) -> Option<Size> {
        let hops = self.hops.borrow();
        let mut hops = hops[..self.length].split_first()?.1.iter().copied().chain(last);
        let (mut place, mut field) = (scope, field.to_owned());
        while let Some(hop) = hops.next() {
            match hop {
                Hop::Field(written) => {
                    place = place.escaped_property(written).filter(|property| property.is_typed())?;
                    field = format!("{field}{}{}", if field.is_empty() { "" } else { "." }, unescape(written));
                }
                Hop::Member => (place, field) = (place.members()?, field + "[*]"),
                // A map's keys are taken to be empty.
                Hop::MapKey if place.node.values().is_some() && hops.next().is_none() => {
                    return Some(Size::up_to(Amount::default()));
                }
                _ => return None,
            }
        }
        Some(Size::up_to(place.max_size(&field, release)))
    }
}
