use super::metadata_extras::extra_paths;
use super::place::Place;
use super::{JsonEntries, METADATA, Struct, View, member};
use crate::sealed;

/// Finds what a generated struct holds beyond its schema. It comes with the prelude.
pub trait UnknownFieldPaths: sealed::Generated {
    /// The sorted path of every unknown field in and below this struct, and of every value that was
    /// kept although it doesn't fit its field.
    ///
    /// ```
    /// use crds::prelude::*;
    /// use crds::serde_json::{from_value, json};
    ///
    /// crds::crd_types!("crds/gateway/listenerset.yaml");
    ///
    /// let typed = json!({"metadata": {"lables": {}}, "spec": {"listeners": [{"name": "web", "port": "80"}]}});
    /// let patch: ListenerSetPatch = from_value(typed)?;
    /// assert_eq!(patch.unknown_field_paths(), ["metadata.lables", "spec.listeners[0].port"]);
    /// # Ok::<(), crds::serde_json::Error>(())
    /// ```
    fn unknown_field_paths(&self) -> Vec<String>;
}

impl<T: Struct> sealed::Generated for T {}

impl<T: Struct> UnknownFieldPaths for T {
    fn unknown_field_paths(&self) -> Vec<String> {
        unknown_field_paths(super::erase::shared(self))
    }
}

fn unknown_field_paths(value: &dyn Struct) -> Vec<String> {
    let mut paths = Vec::new();
    collect(View::Struct(value), false, &Place::ROOT, &mut paths);
    paths.sort();
    paths
}

/// If the value `is_emptied`, its schema declares none of the entries of the free-form maps at its bottom.
fn collect(value: View<'_>, is_emptied: bool, place: &Place<'_>, paths: &mut Vec<String>) {
    match value.unless_null() {
        Some(View::Struct(value)) => {
            let (entries, emptied) = (JsonEntries::of(value), value.parts().0.flags.emptied);
            for (key, value) in entries.keyed() {
                collect(value, emptied.contains(&key), &place.key(key), paths);
            }
            let unknown = entries.untyped.iter().filter(|(key, value)| !entries.is_remembered_null(key, value));
            paths.extend(unknown.chain(&entries.unseen).map(|(key, _)| place.key(key).to_string()));
            if let (Some(extras), Some(metadata)) = (entries.metadata_extras, member(value, METADATA)) {
                paths.extend(extra_paths(metadata, extras, &place.key(METADATA)));
            }
        }
        Some(View::List(list)) => {
            list.items().enumerate().for_each(|(index, item)| collect(item, is_emptied, &place.item(index), paths));
        }
        Some(View::Map(map)) => map.each(&mut |key, value| collect(value, is_emptied, &place.key(key), paths)),
        Some(View::Json(_)) if is_emptied => paths.push(place.to_string()),
        _ => {}
    }
}
