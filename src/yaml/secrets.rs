//! Keeps a Secret's values out of an error. Any type may have worded it, so its text cannot be taken apart.

use crds_schema::Step;
use serde_json::Value;

/// `message` if it stays the same with other secrets in the document, and otherwise one that says which is at fault.
/// `error_of` reads a document as the same type.
pub(super) fn withhold(message: String, document: &Value, error_of: &dyn Fn(&Value) -> Option<String>) -> String {
    let secrets = crds_schema::secret_values(document);
    let stays_without_first = |count: &usize| {
        let mut disguised = document.clone();
        secrets[..*count].iter().for_each(|(path, _)| disguise(Step::follow(path, &mut disguised)));
        error_of(&disguised).as_ref() == Some(&message)
    };
    let counts = Vec::from_iter(1..=secrets.len());
    match secrets.get(counts.partition_point(stays_without_first)) {
        Some((path, value)) => describe(path, value),
        None => message,
    }
}

/// Each scalar becomes another of its type, so that what fitted is likely to fit still.
fn disguise(value: &mut Value) {
    match value {
        Value::Null => {}
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) => *value = u8::from(*value != 1).into(),
        Value::String(text) => text.clear(),
        Value::Array(items) => items.iter_mut().for_each(disguise),
        Value::Object(fields) => fields.values_mut().for_each(disguise),
    }
}

fn describe(path: &[Step], value: &Value) -> String {
    let found = match value {
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        _ => "this value",
    };
    format!(
        "{}: {found} does not fit here; a Secret has base64 text for each key of `data`, and any text in `stringData`",
        Step::spell(path)
    )
}
