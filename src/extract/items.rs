//! Pairs the items of a keyed list with their records in `fieldsV1`.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use super::ExtractError;
use super::merging::Merging;
use super::owned::{Identity, Items, Owned, Parts};
use super::rounded::{Rounded, as_recorded};
use crate::walk::{JsonEntries, ListView, View};

/// The owned items, in the list's order. It takes their records out of `items`, and leaves those that match none.
pub(super) fn take_owned<'a, 'v>(
    items: &mut Items<'a>,
    list: Merging,
    source: &'v dyn ListView,
) -> Result<Vec<(View<'v>, Owned<'a>)>, ExtractError> {
    let keys = Keys::of(items, list)?;
    let (mut rounded, mut pairs) = (Rounded::default(), Vec::new());
    for item in source.items().filter_map(View::unless_null) {
        let values = keys.values_of(item);
        let owned = rounded.take(&values, |recorded| items.by_identity.remove(&keys.identity(recorded)))?;
        pairs.push((item, values, owned));
    }
    if !items.by_identity.is_empty() {
        let mut as_stored: HashMap<_, _> = items.by_identity.keys().map(|it| (keys.stored(it), it.clone())).collect();
        for (_, values, owned) in pairs.iter_mut().filter(|(.., owned)| owned.is_none()) {
            let recorded = as_stored.remove(&keys.stored(&keys.identity(values)));
            *owned = recorded.and_then(|recorded| items.by_identity.remove(&recorded));
        }
    }
    let with_keys = |(item, values, owned): (_, Vec<_>, Option<Owned<'a>>)| {
        let mut owned = owned?;
        // Without its keys, the item would stand for another one. A leaf of an atomic item is all of it.
        if !matches!(owned.parts, Parts::Leaf) || keys.item.is_granular(true) == Some(true) {
            let is_needed = |&(key, value): &(&String, &Value)| keys.default(key) != value;
            keys.names.iter().zip(&values).filter(is_needed).for_each(|(key, _)| owned.parts.include(key));
        }
        Some((item, owned))
    };
    Ok(pairs.into_iter().filter_map(with_keys).collect())
}

/// The fields that identify an item. Their values are in the same order, with a null for one that the item lacks.
struct Keys {
    names: BTreeSet<String>,
    item: Merging,
}

impl Keys {
    fn of(items: &Items<'_>, list: Merging) -> Result<Self, ExtractError> {
        let mut recorded = items.by_identity.keys().flat_map(Identity::keys);
        let names = match list.list_keys() {
            None => recorded.cloned().collect(),
            Some(declared) if recorded.all(|key| declared.contains(key)) => declared.iter().cloned().collect(),
            Some(_) => return Err(ExtractError::malformed("the key fields are not those of the schema")),
        };
        Ok(Self { names, item: list.item() })
    }

    fn default(&self, key: &str) -> &'static Value {
        self.item.field(key).default_value().unwrap_or(&Value::Null)
    }

    fn values_of(&self, item: View<'_>) -> Vec<Value> {
        self.names.iter().map(|key| field_of(item, key).unwrap_or_else(|| self.default(key).clone())).collect()
    }

    fn identity(&self, values: &[Value]) -> Identity {
        self.names.iter().cloned().zip(values.iter().cloned()).filter(|(_, value)| !value.is_null()).collect()
    }

    /// The server records the keys that were sent. But a built-in kind stores Go's zero value as an absent field, or as
    /// the field's default.
    fn stored(&self, identity: &Identity) -> Vec<Value> {
        let is_zero = |value: &Value| value == "" || value == false || value.as_f64() == Some(0.0);
        let stored = |key: &String| identity.get(key).filter(|value| !is_zero(value)).unwrap_or(self.default(key));
        self.names.iter().map(|key| as_recorded(stored(key))).collect()
    }
}

fn field_of(item: View<'_>, name: &str) -> Option<Value> {
    let mut found = None;
    match item {
        View::Struct(object) => found = JsonEntries::of(object).get(name),
        View::Json(json) => found = json.get(name).map(View::Json),
        View::Map(map) => map.each(&mut |key, value| found = found.or((key == name).then_some(value))),
        _ => {}
    }
    serde_json::to_value(found?).ok()
}
