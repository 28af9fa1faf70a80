//! The server replaces a list that has no keys whole, also one that several controllers report in. So an apply of a status
//! carries the others' items along.

use crds_schema::status::{CONDITIONS, OBSERVED_GENERATION, writer_key};
use serde_json::Value;

use super::merge_patch::Part;
use super::owners::Owners;
use crate::conditions::{deciding_type, has_type};

/// A live object, as one manager's apply meets it.
pub(super) struct SharedStatus<'a> {
    status: &'a Value,
    owners: Owners<'a>,
    passed_along: &'a [Value],
    /// Whether the fields that only the live form of an item has are taken for the server's defaults.
    pub assumes_defaults: bool,
}

impl<'a> SharedStatus<'a> {
    pub fn new(live: &'a Value, manager: &str, part: Part, passed_along: &'a [Value]) -> Self {
        Self { status: &live["status"], owners: Owners::of(live, manager, part), passed_along, assumes_defaults: false }
    }

    pub fn keep_others(&self, body: &mut Value) {
        self.keep_below(body, "status", self.status, &self.owners);
    }

    /// Goes into the object at `key`. It is left out if nothing is left of it, since an empty one is owned too.
    fn keep_below(&self, parent: &mut Value, key: &str, live: &Value, owners: &Owners<'_>) {
        let (Some(fields), owners) = (live.as_object(), owners.field(key)) else { return };
        let mut object = parent.get(key).cloned().unwrap_or_default();
        if !object.is_null() && !object.is_object() {
            return;
        }
        self.keep_generation(&mut object, live, &owners);
        for (key, live) in fields {
            match shared_list(key, live) {
                Some((items, writer)) if !owners.field(key).is_granular() => {
                    let joined = self.joined(items, &object[key], writer);
                    let is_same = self.assumes_defaults && is_within(&joined, live);
                    carry(&mut object, key, if is_same { live.clone() } else { joined }, live, &owners);
                }
                // An object that is left out, and that nobody else has a part in, is to be removed.
                _ if object[key].is_null() && owners.field(key).others.is_empty() => {}
                _ => self.keep_below(&mut object, key, live, &owners),
            }
        }
        if parent.get(key).unwrap_or(&Value::Null) != &object {
            set(parent, key, Some(object).filter(|object| object.as_object().is_some_and(|it| !it.is_empty())));
        }
    }

    /// Each writer's items take the places of its earlier ones, so that the list settles.
    fn joined(&self, live: &[Value], sent: &Value, writer: &str) -> Value {
        let mut unplaced = self.reported(sent);
        let writers: Vec<_> = unplaced.iter().map(|item| &item[writer]).collect();
        let mut joined = Vec::new();
        for item in live {
            match unplaced.iter().position(|new| new[writer] == item[writer]) {
                Some(index) => joined.push(unplaced.remove(index)),
                None if writers.contains(&&item[writer]) => {}
                None => joined.push(item),
            }
        }
        joined.into_iter().chain(unplaced).cloned().collect()
    }

    fn reported<'v>(&self, sent: &'v Value) -> Vec<&'v Value> {
        sent.as_array().into_iter().flatten().filter(|item| !self.passed_along.contains(item)).collect()
    }

    /// Where the holder's generation is all that dates the deciding condition, a report of others leaves it alone, even one
    /// that was made from an object that did not have that condition yet.
    fn keep_generation(&self, holder: &mut Value, live: &Value, owners: &Owners<'_>) {
        let reported = self.reported(&holder[CONDITIONS]);
        let stored = live[CONDITIONS].as_array().into_iter().flatten();
        let deciding = deciding_type(stored.clone().chain(reported.iter().copied()));
        let dates_another = stored.filter(|item| deciding.is_some_and(|it| has_type(item, it))).any(|item| {
            let is_ours = !owners.field(CONDITIONS).ours[format!(r#"k:{{"type":{}}}"#, item["type"])].is_null();
            item[OBSERVED_GENERATION].is_null() && !is_ours && reported.iter().all(|it| it["type"] != item["type"])
        });
        let (sent, stored) = (&holder[OBSERVED_GENERATION], &live[OBSERVED_GENERATION]);
        if dates_another && (sent.is_null() || !reported.is_empty()) || !sent.is_null() && sent == stored {
            carry(holder, OBSERVED_GENERATION, stored.clone(), stored, owners);
        }
    }
}

/// The items of a list that several writers may report in, and the key that tells whose each is.
fn shared_list<'v>(key: &str, list: &'v Value) -> Option<(&'v [Value], &'static str)> {
    let (writer, items) = (writer_key(key)?, list.as_array()?);
    items.iter().any(|item| !item[writer].is_null()).then_some((items, writer))
}

/// Where a status only repeats what a writer had reported in the one that it was `made_from`, it takes that writer's
/// present report. So a whole object from a stale cache, or of a type that lacks some fields, undoes nothing.
pub(super) fn bring_up_to_date(sent: &mut Value, made_from: &Value, live: &Value) {
    for (key, sent) in sent.as_object_mut().into_iter().flatten().filter(|(key, _)| made_from[key] != live[key]) {
        let Some((items, writer)) = shared_list(key, sent) else {
            bring_up_to_date(sent, &made_from[key], &live[key]);
            continue;
        };
        let mut updated: Vec<Value> = Vec::new();
        for item in items {
            let report_in = |list: &Value| -> Vec<Value> {
                list.as_array().into_iter().flatten().filter(|it| it[writer] == item[writer]).cloned().collect()
            };
            if report_in(sent) != report_in(&made_from[key]) {
                updated.push(item.clone());
            } else if updated.iter().all(|it| it[writer] != item[writer]) {
                updated.extend(report_in(&live[key]));
            }
        }
        *sent = updated.into();
    }
}

/// Asks for `value`, unless it is there already and stays without us. To become an owner of it would change the object.
fn carry(object: &mut Value, key: &str, value: Value, live: &Value, owners: &Owners<'_>) {
    let Owners { ours, others } = owners.field(key);
    let stays = value == *live && ours.is_null() && (object.get(key).is_none() || !others.is_empty());
    set(object, key, Some(value).filter(|value| !stays && !value.is_null()));
}

pub(super) fn is_within(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(fields), Value::Object(_)) => fields.iter().all(|(key, field)| is_within(field, &whole[key])),
        (Value::Array(part), Value::Array(whole)) => {
            part.len() == whole.len() && part.iter().zip(whole).all(|(part, whole)| is_within(part, whole))
        }
        _ => part == whole,
    }
}

fn set(object: &mut Value, key: &str, value: Option<Value>) {
    match value {
        Some(value) => object[key] = value,
        None => _ = object.as_object_mut().map(|fields| fields.remove(key)),
    }
}
