//! What the server would keep of a value, by which `convert` tells that it has lost nothing.

use serde::ser::{Error, Serialize, Serializer};
use serde_json::{Map, Result, Value, to_value};

use super::{JsonEntries, Preserved, Struct, View};

#[cold]
pub(super) fn serialize_pruned<S: Serializer>(
    value: &dyn Struct,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    pruned(View::Struct(value), false).map_err(S::Error::custom)?.serialize(serializer)
}

/// A value that doesn't fit its field becomes `null`. If it `is_emptied`, the free-form maps at its bottom keep no entry.
fn pruned(value: View<'_>, is_emptied: bool) -> Result<Value> {
    let mut entries = Vec::new();
    match value.unless_null() {
        Some(View::Struct(value)) => {
            let (table, json) = (value.parts().0, JsonEntries::of(value));
            entries.extend(
                table.flags.header.iter().flat_map(|it| it.entries()).map(|(key, text)| (key, Ok(text.into()))),
            );
            entries.extend(json.keyed().map(|(key, field)| (key, pruned(field, table.flags.emptied.contains(&key)))));
            for &(key, kept) in &json.untyped {
                let is_preserved = table.flags.preserves_unknown == Preserved::Everywhere;
                let stored = table.index_of(key).map(|_| Value::Null).or_else(|| is_preserved.then(|| kept.clone()));
                entries.extend(stored.map(|stored| (key, Ok(stored))));
            }
        }
        Some(View::Map(map)) => map.each(&mut |key, entry| {
            if !(is_emptied && matches!(entry, View::Json(_))) {
                entries.push((key, pruned(entry, is_emptied)));
            }
        }),
        Some(View::List(list)) => return list.items().map(|item| pruned(item, is_emptied)).collect(),
        scalar => return to_value(scalar),
    }
    entries.into_iter().map(|(key, value)| Ok((key.to_owned(), value?))).collect::<Result<Map<_, _>>>().map(Value::from)
}
