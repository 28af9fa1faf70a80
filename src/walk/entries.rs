//! What a struct's JSON holds, once its typed fields and its unknown ones are put together.

use serde_json::Value;

use super::metadata_extras::with_extras;
use super::unseen::{add_unseen, has_entries};
use super::{METADATA, Presence, Struct, Table, View};
use crate::IntOrString;

/// The entries of a struct's JSON, besides `apiVersion` and `kind`.
pub(crate) struct JsonEntries<'a> {
    table: &'static Table,
    /// The typed fields that are written, by their index in the table.
    pub typed: Vec<(usize, View<'a>)>,
    /// Unknown fields, remembered nulls and values that don't fit their field.
    pub untyped: Vec<(&'a str, &'a Value)>,
    /// The lists and maps that didn't fit, whose field has been set since.
    pub unseen: Vec<(&'a str, &'a Value)>,
    /// What a root's metadata holds beyond k8s-openapi's struct.
    pub metadata_extras: Option<&'a Value>,
}

impl<'a> JsonEntries<'a> {
    pub fn of(value: &'a dyn Struct) -> Self {
        let (table, unknown) = value.parts();
        let mut entries =
            Self { table, typed: Vec::new(), untyped: Vec::new(), unseen: Vec::new(), metadata_extras: None };
        value.show(&mut entries.typed);
        if unknown.is_untouched() {
            return entries;
        }
        entries.typed.retain(|&(index, value)| !(unknown.was_missing(table.keys[index]) && is_default(value)));
        let header_keys = &table.keys[table.presence.len()..];
        let is_taken = |key: &str| header_keys.contains(&key) || entries.keyed().any(|(taken, _)| taken == key);
        let untyped = unknown.iter().map(|(key, value)| (key.as_str(), value)).filter(|(key, _)| !is_taken(key));
        entries.untyped = untyped.collect();
        entries.metadata_extras = table.flags.header.and(unknown.get(METADATA));
        let may_hold_entries =
            |value| matches!(value, View::List(_) | View::Map(_) | View::Struct(_) | View::Replacement(_));
        let is_extended = |key| key == METADATA && entries.metadata_extras.is_some();
        let unseen = entries.keyed().filter(|&(key, value)| may_hold_entries(value) && !is_extended(key));
        let unseen = unseen.filter_map(|(key, _)| Some((key, unknown.get(key).filter(|kept| has_entries(kept))?)));
        entries.unseen = unseen.collect();
        entries
    }

    /// The JSON of a typed field, if the struct keeps more of it than `value`. It is an `Err` if it must not be written.
    pub fn completed(&self, key: &str, value: View<'_>) -> Option<Result<Value, Value>> {
        if let Some(extras) = self.metadata_extras.filter(|_| key == METADATA) {
            return Some(Ok(with_extras(value, extras)));
        }
        let (_, unseen) = self.unseen.iter().find(|(own, _)| *own == key)?;
        let mut json = value.to_json();
        Some(if add_unseen(&mut json, unseen) { Ok(json) } else { Err(json) })
    }

    /// The typed fields, by their keys.
    pub fn keyed(&self) -> impl Iterator<Item = (&'a str, View<'a>)> {
        self.typed.iter().map(|&(index, value)| (self.table.keys[index], value))
    }

    /// The entry with this key, typed or not.
    pub fn get(&self, key: &str) -> Option<View<'a>> {
        let untyped = self.untyped.iter().map(|&(key, value)| (key, View::Json(value)));
        self.keyed().chain(untyped).find(|&(own, _)| own == key).map(|(_, value)| value)
    }

    /// Whether an untyped entry is only the `null` of a nullable field.
    pub fn is_remembered_null(&self, key: &str, value: &Value) -> bool {
        value.is_null() && self.table.index_of(key).is_some_and(|at| self.table.is_nullable(at))
    }
}

/// Whether the value has the JSON of its type's `Default`.
fn is_default(value: View<'_>) -> bool {
    match value {
        View::Bool(value) => !value,
        View::Integer(value) => value == 0,
        View::Number(value) => value == 0.0,
        View::Text(_) | View::TypedText(_) => value.as_str() == Some(""),
        View::IntOrString(value) => *value == IntOrString::default(),
        View::Time(_) | View::Packed(_) => false,
        View::Json(json) => json.is_null(),
        View::Nullable(value) => value.get().is_none(),
        View::List(list) => list.item(0).is_none(),
        View::Map(map) => {
            let mut is_empty = true;
            map.each(&mut |_, _| is_empty = false);
            is_empty
        }
        View::Struct(value) => {
            let JsonEntries { table, typed, untyped, .. } = JsonEntries::of(value);
            let is_unset =
                |&(index, value): &(usize, _)| table.presence(index) == Presence::Required && is_default(value);
            untyped.is_empty() && typed.iter().all(is_unset)
        }
        View::Replacement(value) => value.is_default(),
    }
}
