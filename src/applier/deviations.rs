//! How a live object differs from the one that an apply asks for, in its values or in who owns them.
//!
//! Whoever changes or removes a field takes it out of our entry in `managedFields`, and that entry also shows what an apply
//! would release. Neither needs a schema. Ownership misses a reordering, and a write under our own name, so the values are
//! compared too.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::equivalence::{Leeway, is_zero};
use crate::writes::merge_patch::Part;
use crate::writes::owners::{Owners, entries, is_apply, steps};

/// Empty if an apply of `body` would change nothing. The texts hold live values, so two states that deviate alike have the
/// same texts. They are never shown.
pub(super) fn deviations(body: &Value, live: &Value, owners: &Owners<'_>, leeway: Leeway) -> Vec<String> {
    let mut walk = Walk { leeway, path: String::new(), found: Vec::new() };
    walk.fields(body.as_object().unwrap_or(&Map::new()), live, owners);
    walk.found
}

/// The deviations from an apply of a whole member, which may have been applied in another version before.
pub(super) fn member_deviations(body: &Value, live: &Value, manager: &str, leeway: Leeway) -> Vec<String> {
    let is_other_version = |it: &&Value| is_apply(it, manager, Part::All) && it["apiVersion"] != body["apiVersion"];
    let mut found = deviations(body, live, &Owners::of(live, manager, Part::All), leeway);
    found.extend(entries(live).iter().find(is_other_version).map(|it| it["apiVersion"].to_string()));
    found
}

/// Whether a pass would skip the apply of `body`, for the fuzzer.
pub fn is_skipped(body: &Value, live: &Value, manager: &str, [is_built_in, is_last_applied]: [bool; 2]) -> bool {
    member_deviations(body, live, manager, Leeway { is_built_in, is_last_applied }).is_empty()
}

struct Walk {
    leeway: Leeway,
    /// The steps to the value at hand.
    path: String,
    found: Vec<String>,
}

impl Walk {
    fn note(&mut self, what: &str, live: &Value) {
        self.found.push(format!("{}: {what}: {live}", self.path));
    }

    fn step(&mut self, step: &str, sent: &Value, live: &Value, owners: &Owners<'_>) {
        let length = self.path.len();
        self.path.extend(["/", step]);
        self.value(sent, live, &owners.step(step));
        self.path.truncate(length);
    }

    fn value(&mut self, sent: &Value, live: &Value, owners: &Owners<'_>) {
        let is_dropped = live.is_null() && self.leeway.is_built_in;
        match sent {
            // It asks only that the map exists, as does an empty list with keys. The server records no owner for the list.
            Value::Object(fields) if owners.is_granular() || owners.ours.is_null() => {
                if !(live.is_object() || is_dropped) || (fields.is_empty() && owners.ours.is_null()) {
                    self.note("lost", &live.is_object().into());
                }
                self.fields(fields, live, owners);
            }
            // Others may still own the items of a list that a webhook has removed.
            Value::Array(items) if owners.is_granular() && (live.is_array() || is_dropped) => {
                self.items(items, live, owners)
            }
            _ if owners.ours.is_null() && sent.as_array().is_none_or(|items| !items.is_empty()) => {
                self.note("not ours", live)
            }
            _ if steps(owners.ours).next().is_some() || !self.leeway.is_stored_as(sent, live) => {
                self.note("differs", live)
            }
            _ => {}
        }
    }

    fn fields(&mut self, sent: &Map<String, Value>, live: &Value, owners: &Owners<'_>) {
        for (key, value) in sent {
            // The server records no owner for what identifies the object.
            let is_identity =
                matches!((&*self.path, &**key), ("", "apiVersion" | "kind") | ("/f:metadata", "name" | "namespace"));
            if !is_identity {
                self.step(&["f:", key].concat(), value, &live[key], owners);
            }
        }
        for step in steps(owners.ours).filter(|step| step.strip_prefix("f:").is_none_or(|key| !sent.contains_key(key)))
        {
            self.note("no longer stated", &step.into());
        }
    }

    fn items(&mut self, sent: &[Value], live: &Value, owners: &Owners<'_>) {
        let stored = live.as_array().map_or(&[][..], Vec::as_slice);
        let (mut records, mut next) = (Records::of(owners.ours), 0);
        for (index, item) in sent.iter().enumerate() {
            let Some((step, identity)) = records.take(item, &sent[index + 1..]) else {
                return self.note("an item is not ours", live);
            };
            // Only forwards, so that an item which has moved is not found.
            let is_it =
                |stored: &Value| if step.starts_with("k:") { has_keys(stored, &identity) } else { *stored == identity };
            let Some(distance) = stored[next..].iter().position(is_it) else {
                return self.note("an item has moved or gone", live);
            };
            next += distance + 1;
            self.step(step, item, &stored[next - 1], owners);
        }
        if !records.is_empty() {
            self.note("an item is no longer stated", live);
        }
    }
}

/// The server stores a key that was sent as Go's zero value as absent, or as its default.
fn has_keys(item: &Value, keys: &Value) -> bool {
    keys.as_object().into_iter().flatten().all(|(key, value)| item[key] == *value || is_zero(value))
}

/// The items of one list that we own, each as its step and the JSON in that.
struct Records<'a> {
    by_identity: HashMap<Value, &'a str>,
    key_names: Option<Vec<String>>,
}

impl<'a> Records<'a> {
    fn of(list: &'a Value) -> Self {
        let parse = |step: &'a str| {
            (step.get(2..).and_then(|json| serde_json::from_str(json).ok()).unwrap_or(step.into()), step)
        };
        let by_identity: HashMap<Value, _> = steps(list).map(parse).collect();
        let key_names = steps(list).all(|step| step.starts_with("k:")).then(|| {
            let mut names: Vec<_> = by_identity.keys().filter_map(Value::as_object).flat_map(Map::keys).collect();
            names.sort_unstable();
            names.dedup();
            names.into_iter().cloned().collect()
        });
        Self { by_identity, key_names }
    }

    fn is_empty(&self) -> bool {
        self.by_identity.is_empty()
    }

    fn identity(&self, item: &Value) -> Value {
        let Some(names) = &self.key_names else { return item.clone() };
        names.iter().filter_map(|name| Some((name.clone(), item.get(name)?.clone()))).collect()
    }

    /// A record also has the keys that the item leaves to their defaults. Of those that fit, it is the one that none of the
    /// `later` items spells out.
    fn take(&mut self, item: &Value, later: &[Value]) -> Option<(&'a str, Value)> {
        let mut identity = self.identity(item);
        if !self.by_identity.contains_key(&identity) {
            let stated = identity.as_object().filter(|_| self.key_names.is_some())?;
            let fits = |record: &&Value| stated.iter().all(|(key, value)| record[key] == *value);
            let is_free = |record: &&Value| later.iter().all(|item| self.identity(item) != **record);
            let mut fitting = self.by_identity.keys().filter(fits).filter(is_free);
            identity = fitting.next().filter(|_| fitting.next().is_none())?.clone();
        }
        self.by_identity.remove_entry(&identity).map(|(identity, step)| (step, identity))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::is_skipped;

    #[test]
    fn an_empty_list_must_exist_whoever_owns_its_items() {
        let entries = json!([
            {"manager": "ours", "operation": "Apply", "fieldsV1": {"f:size": {}}},
            {"manager": "other", "operation": "Update", "fieldsV1": {"f:tags": {"v:1": {}}}},
        ]);
        let is_skipped_on = |tags| {
            let live = json!({"metadata": {"managedFields": entries}, "size": 1, "tags": tags});
            is_skipped(&json!({"size": 1, "tags": []}), &live, "ours", [false, true])
        };
        assert_eq!([json!([1]), json!(null), json!("text")].map(is_skipped_on), [true, false, false]);
    }
}
