use std::collections::BTreeMap;

/// What became of one item.
pub(crate) enum Paired<T> {
    Removed(T),
    Kept(T, T),
    Added(T),
}

/// The two sides of each item that either list has, in order of key. Of items with one key, the first counts.
pub(crate) fn paired<T, K: Ord>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = Paired<T>> {
    let mut sides = BTreeMap::<K, [Option<T>; 2]>::new();
    for (side, item) in old.into_iter().map(|item| (0, item)).chain(new.into_iter().map(|item| (1, item))) {
        sides.entry(key(&item)).or_default()[side].get_or_insert(item);
    }
    sides.into_values().filter_map(|sides| match sides {
        [Some(old), Some(new)] => Some(Paired::Kept(old, new)),
        [old, new] => old.map(Paired::Removed).or(new.map(Paired::Added)),
    })
}

/// The items that only the old list has, and those that only the new one has.
pub(crate) fn lost_and_gained<T, K: Ord>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> (Vec<T>, Vec<T>) {
    let (mut lost, mut gained) = (Vec::new(), Vec::new());
    for pair in paired(old, new, key) {
        match pair {
            Paired::Removed(item) => lost.push(item),
            Paired::Added(item) => gained.push(item),
            Paired::Kept(..) => {}
        }
    }
    (lost, gained)
}
