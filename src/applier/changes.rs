//! The fields in which two states of an object differ.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::{marks, secrets};
use crate::metadata::{PRECONDITIONS, SERVER_SET};

/// kubectl's copy of a whole object, the values of a Secret included.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Longer values are printed from where they start to differ, and cut.
const MOST_PRINTED: usize = 100;

/// One field that a write changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FieldChange {
    /// Such as `spec.containers[name=app].image`.
    pub path: String,
    /// `None` if the field is new. A Secret's value is a placeholder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Value>,
    /// `None` if the field is removed. A Secret's value is a placeholder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Value>,
}

/// It leaves out the bookkeeping, both the server's and ours.
pub(super) fn between(before: &Value, after: &Value) -> Vec<FieldChange> {
    let mut states = [before.clone(), after.clone()];
    for state in &mut states {
        let Some(Value::Object(metadata)) = state.get_mut("metadata") else { continue };
        metadata.retain(|key, _| !SERVER_SET.contains(&key.as_str()) && !PRECONDITIONS.contains(&key.as_str()));
        if let Some(Value::Object(annotations)) = metadata.get_mut("annotations") {
            annotations.remove(LAST_APPLIED);
        }
        marks::remove_copied(state);
    }
    secrets::hide_values(&mut states);
    let mut changes = Vec::new();
    compare("", Some(&states[0]), Some(&states[1]), &mut changes);
    changes
}

fn compare(path: &str, before: Option<&Value>, after: Option<&Value>, changes: &mut Vec<FieldChange>) {
    match (before, after) {
        _ if before == after => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            let no_entries = Value::Object(Default::default());
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                let is_word = !key.is_empty() && key.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it));
                let path = if is_word { format!("{path}.{key}") } else { format!("{path}[{key:?}]") };
                // A map that comes or goes is shown by its entries.
                let [before, after] = [(old, new), (new, old)].map(|(own, other)| {
                    let has_entries = other.get(key).and_then(Value::as_object).is_some_and(|it| !it.is_empty());
                    own.get(key).or(has_entries.then_some(&no_entries))
                });
                compare(&path, before, after, changes);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if are_named_alike(old, new) => {
            for item in old.iter().chain(new.iter().filter(|item| named(old, item).is_none())) {
                let name = item["name"].as_str().unwrap_or_default().escape_debug();
                compare(&format!("{path}[name={name}]"), named(old, item), named(new, item), changes);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.iter().chain(new).all(Value::is_object) => {
            for index in 0..old.len().max(new.len()) {
                compare(&format!("{path}[{index}]"), old.get(index), new.get(index), changes);
            }
        }
        _ => changes.push(FieldChange {
            path: path.trim_start_matches('.').to_owned(),
            before: before.cloned(),
            after: after.cloned(),
        }),
    }
}

fn named<'a>(items: &'a [Value], like: &Value) -> Option<&'a Value> {
    items.iter().find(|item| item["name"] == like["name"])
}

/// Whether each item has a name of its own, and those in both lists are in the same order.
fn are_named_alike(old: &[Value], new: &[Value]) -> bool {
    let is_named = |items: &[Value]| {
        items.iter().all(|item| item["name"].is_string() && named(items, item).is_some_and(|it| std::ptr::eq(it, item)))
    };
    let shared = |items: &[Value], others: &[Value]| -> Vec<Value> {
        items.iter().filter(|item| named(others, item).is_some()).map(|item| item["name"].clone()).collect()
    };
    is_named(old) && is_named(new) && shared(old, new) == shared(new, old)
}

impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] =
            [&self.before, &self.after].map(|it| it.as_ref().map_or("(none)".into(), Value::to_string));
        let alike = before.chars().zip(after.chars()).take_while(|(one, other)| one == other).count();
        let skipped = if alike > MOST_PRINTED / 2 { alike - MOST_PRINTED / 4 } else { 0 };
        let [before, after] = [before, after].map(|text| {
            let (start, end) = (skipped > 0, text.chars().count() > skipped + MOST_PRINTED);
            let shown = text.chars().skip(skipped).take(MOST_PRINTED);
            start.then_some('…').into_iter().chain(shown).chain(end.then_some('…')).collect::<String>()
        });
        write!(f, "{}: {before} → {after}", self.path)
    }
}
