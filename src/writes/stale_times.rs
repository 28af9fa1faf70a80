//! A condition takes its times from the object that its writer saw. If that came from a cache that lags, each pass would write
//! the times of an earlier one, and so cause the next.

use crds_schema::status::CONDITIONS;
use serde_json::Value;

use super::shared_status::is_within;
use crate::conditions::Likeness;

/// Where the status that was `seen` is not the `stored` one, gives the conditions in `sent` the stored times that still hold.
pub(crate) fn keep_times(sent: &mut Value, seen: &Value, stored: &Value) {
    for (key, sent) in sent.as_object_mut().into_iter().flatten().filter(|(key, _)| seen[key] != stored[key]) {
        let Value::Array(items) = sent else {
            keep_times(sent, &seen[key], &stored[key]);
            continue;
        };
        let are_conditions = key == CONDITIONS;
        for item in items.iter_mut().filter(|item| are_conditions || item[CONDITIONS].is_array()) {
            let is_it = |other: &&Value| {
                if are_conditions { other["type"] == item["type"] } else { is_same_holder(item, other) }
            };
            let [seen, stored] = [seen, stored].map(|it| it[key].as_array().into_iter().flatten().find(is_it));
            match stored.filter(|_| seen != stored) {
                Some(stored) if are_conditions => take_times(item, stored),
                Some(stored) => keep_times(item, seen.unwrap_or(&Value::Null), stored),
                None => {}
            }
        }
    }
}

/// For an item that has conditions, such as a route's parent. The server may have added defaults to it.
fn is_same_holder(sent: &Value, other: &Value) -> bool {
    sent.as_object().into_iter().flatten().all(|(key, value)| key == CONDITIONS || is_within(value, &other[key]))
}

fn take_times(condition: &mut Value, stored: &Value) {
    let is_same = |key: &str| condition[key] == stored[key];
    let likeness =
        Likeness { has_same_status: is_same("status"), has_same_words: is_same("reason") && is_same("message") };
    for (key, time) in condition.as_object_mut().into_iter().flatten() {
        if likeness.keeps(key) && stored[key].is_string() {
            *time = stored[key].clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_parent_keeps_the_times_that_still_hold() {
        let parent = |reference: Value, [status, reason, transition, update]: [&str; 4]| {
            let condition = json!({
                "type": "Accepted", "status": status, "reason": reason, "lastTransitionTime": transition, "lastUpdateTime": update,
            });
            json!({"parentRef": reference, "conditions": [condition]})
        };
        let stated = |states: [[&str; 4]; 3]| {
            let parents = ["a", "b", "c"].iter().zip(states).map(|(name, state)| parent(json!({"name": name}), state));
            json!({"parents": Value::from_iter(parents)})
        };
        let stored =
            ["c", "b", "a"].map(|name| parent(json!({"name": name, "kind": "Gateway"}), ["True", "Fine", name, name]));
        let mut sent =
            stated([["True", "Fine", "now", "now"], ["True", "Other", "now", "now"], ["False", "Fine", "now", "now"]]);
        keep_times(&mut sent, &Value::Null, &json!({"parents": stored}));
        assert_eq!(
            sent,
            stated([["True", "Fine", "a", "a"], ["True", "Other", "b", "now"], ["False", "Fine", "now", "now"]])
        );
    }
}
