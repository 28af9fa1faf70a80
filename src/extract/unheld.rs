//! k8s-openapi silently drops the fields of later releases. An extract without them would delete them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The steps to the first owned field that `K` has no room for.
///
/// An owned field may also be absent because the server omits a zero. So each path is tried on the type itself,
/// with a value that no typed field takes: a type that reads it, and then has lost it, lacks the field.
pub(super) fn first_unheld<K: Serialize + DeserializeOwned>(tree: &Value) -> Option<Vec<String>> {
    let mut pending = vec![(Vec::<&str>::new(), tree)];
    while let Some((path, node)) = pending.pop() {
        let children = node.as_object().into_iter().flatten().filter(|(step, _)| *step != ".");
        let before = pending.len();
        pending.extend(children.map(|(step, child)| ([&path[..], &[step]].concat(), child)));
        if pending.len() == before && !path.is_empty() && is_dropped::<K>(&path) {
            return Some(path.into_iter().map(str::to_owned).collect());
        }
    }
    None
}

fn is_dropped<K: Serialize + DeserializeOwned>(path: &[&str]) -> bool {
    let probe = path.iter().rfold(json!([[true]]), |inner, step| match step.strip_prefix("f:") {
        Some(key) => json!({ key: inner }),
        None => json!([inner]),
    });
    K::deserialize(&probe).and_then(serde_json::to_value).is_ok_and(|kept| {
        let end = path.iter().fold(&kept, |value, step| step.strip_prefix("f:").map_or(&value[0], |key| &value[key]));
        end.is_null()
    })
}
