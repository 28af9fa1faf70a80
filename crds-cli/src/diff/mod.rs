//! What changed between two sets of CRDs, and what each change breaks.

mod change;
mod constraints;
mod kinds;
mod report;
mod schema;

use std::collections::{BTreeSet, HashMap};

use change::{Change, Place};
use crds_schema::Crd;

/// Every change once, with all the places where it shows.
#[derive(Default)]
pub struct Diff {
    entries: Vec<(Change, Vec<Place>)>,
    /// An entry's position by its change and its subject: the field's name, or the object's keys.
    positions: HashMap<(Change, String), usize>,
    description_edits: BTreeSet<(String, String)>,
}

impl Diff {
    pub fn between(old: &[Crd], new: &[Crd]) -> Self {
        let mut diff = Self::default();
        kinds::compare(&mut diff, old, new);
        diff
    }

    pub fn is_breaking(&self) -> bool {
        self.entries.iter().any(|(change, _)| change.breaks.anything())
    }

    fn record(&mut self, change: Change, subject: &str, place: &Place) {
        let position = *self.positions.entry((change.clone(), subject.into())).or_insert(self.entries.len());
        if position == self.entries.len() {
            self.entries.push((change, Vec::new()));
        }
        self.entries[position].1.push(place.clone());
    }
}

/// The two sides of each item that either list has, in order of key.
fn paired<T, K: Ord>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Pair<T>> {
    let mut pairs: std::collections::BTreeMap<_, _> =
        old.into_iter().map(|item| (key(&item), Pair::Removed(item))).collect();
    for item in new {
        let key = key(&item);
        let pair = match pairs.remove(&key) {
            Some(Pair::Removed(old)) => Pair::Kept(old, item),
            Some(earlier) => earlier,
            None => Pair::Added(item),
        };
        pairs.insert(key, pair);
    }
    pairs.into_values().collect()
}

enum Pair<T> {
    Removed(T),
    Kept(T, T),
    Added(T),
}
