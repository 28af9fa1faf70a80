//! What a struct's JSON holds, once its typed fields and its unknown ones are put together.

use serde_json::Value;

use super::{METADATA, Presence, Struct, Table, View};
use crate::IntOrString;

/// The entries of a struct's JSON, besides `apiVersion` and `kind`.
pub(crate) struct JsonEntries<'a> {
    table: &'static Table,
    /// The typed fields that are written, by their index in the table.
    pub typed: Vec<(usize, View<'a>)>,
    /// Unknown fields, remembered nulls and values that don't fit their field.
    pub untyped: Vec<(&'a str, &'a Value)>,
    /// What a root's metadata holds beyond k8s-openapi's struct.
    pub metadata_extras: Option<&'a Value>,
}

impl<'a> JsonEntries<'a> {
    pub fn of(value: &'a dyn Struct) -> Self {
        let (table, unknown) = value.parts();
        let mut entries = Self { table, typed: Vec::new(), untyped: Vec::new(), metadata_extras: None };
        value.show(&mut entries.typed);
        if unknown.is_untouched() {
            return entries;
        }
        entries.typed.retain(|&(index, value)| !(unknown.was_missing(table.keys[index]) && is_default(value)));
        let header_keys = &table.keys[table.presence.len()..];
        let is_taken = |key: &str| header_keys.contains(&key) || entries.keyed().any(|(taken, _)| taken == key);
        let untyped = unknown.iter().map(|(key, value)| (key.as_str(), value)).filter(|(key, _)| !is_taken(key));
        entries.untyped = untyped.collect();
        entries.metadata_extras = table.traits.header.and(unknown.get(METADATA));
        entries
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
        value.is_null() && self.table.index_of(key).is_some_and(|at| self.table.presence(at) == Presence::Nullable)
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
