//! k8s-openapi silently drops the fields of later releases. An extract without them would delete them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The steps to the first owned field that `K` has no room for. `written` is the JSON of a `K`.
///
/// An owned field may also be absent because the server omits a zero. So each absent one is tried on the type itself,
/// with a value that no typed field takes: a type that reads it, and then has lost it, lacks the field.
pub(super) fn first_unheld<K: Serialize + DeserializeOwned>(tree: &Value, written: &Value) -> Option<Vec<String>> {
    let mut path = Vec::new();
    finds_unheld::<K>(tree, written, &mut path).then(|| path.into_iter().map(str::to_owned).collect())
}

/// If it does, `path` leads there.
fn finds_unheld<'a, K: Serialize + DeserializeOwned>(
    node: &'a Value,
    written: &Value,
    path: &mut Vec<&'a str>,
) -> bool {
    let mut children = node.as_object().into_iter().flatten().filter(|(step, _)| *step != ".").peekable();
    if children.peek().is_none() {
        return written.is_null() && is_dropped::<K>(path);
    }
    for (step, child) in children {
        path.push(step);
        if finds_unheld::<K>(child, below(written, step), path) {
            return true;
        }
        path.pop();
    }
    false
}

fn is_dropped<K: Serialize + DeserializeOwned>(path: &[&str]) -> bool {
    let probe = path.iter().rfold(json!([[true]]), |inner, step| match step.strip_prefix("f:") {
        Some(key) => json!({ key: inner }),
        None => json!([inner]),
    });
    let kept = K::deserialize(&probe).and_then(serde_json::to_value);
    kept.is_ok_and(|kept| path.iter().fold(&kept, |value, step| below(value, step)).is_null())
}

/// The items of a list have one type, so the first stands for any.
fn below<'a>(value: &'a Value, step: &str) -> &'a Value {
    step.strip_prefix("f:").map_or(&value[0], |key| &value[key])
}
