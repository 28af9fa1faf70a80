//! The objects that a document holds, and where they stand in it.

use crds_yaml::Lines;
use serde_json::Value;

use crate::Step;

/// The document itself or, as kubectl opens a `List`, its items, each with its path in the document.
pub fn objects(document: Value) -> Vec<(Vec<Step>, Value)> {
    let mut objects = Vec::new();
    collect(document, Vec::new(), &mut objects);
    objects
}

fn collect(mut value: Value, path: Vec<Step>, objects: &mut Vec<(Vec<Step>, Value)>) {
    let item_kind = value["kind"].as_str().and_then(|kind| kind.strip_suffix("List")).map(str::to_owned);
    let (Some(item_kind), Some(Value::Array(items))) = (item_kind, value.get_mut("items")) else {
        return objects.push((path, value));
    };
    for (index, mut item) in std::mem::take(items).into_iter().enumerate() {
        // The server leaves these out of the items of a typed list.
        if item.is_object() && item["kind"].is_null() && item["apiVersion"].is_null() {
            item["kind"] = item_kind.as_str().into();
            item["apiVersion"] = value["apiVersion"].clone();
        }
        collect(item, [&path[..], &[Step::Key("items".to_owned()), Step::Index(index)]].concat(), objects);
    }
}

/// The line of the value at `path`, or of the nearest one above it that the document has.
pub fn line_of<'a>(lines: &Lines, path: impl IntoIterator<Item = &'a Step>) -> usize {
    let place = path.into_iter().fold(lines.root(), |place, step| match step {
        Step::Key(key) => place.entry(key),
        Step::Index(index) => place.item(*index),
    });
    place.line()
}
