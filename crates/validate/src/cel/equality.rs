//! `==`, and `+` on lists. The list type of the left operand decides what both mean.

use std::collections::{HashMap, HashSet};

use crds_schema::ListType;
use serde_json::Value as Json;

use super::data::{Object, typed};
use super::operators::{self, compare, unless_mismatched};
use super::value::{List, Value};
use super::{Failure, Meter, Outcome};
use crate::release::Change;

pub(super) fn equal(left: &Value, right: &Value, meter: &mut Meter) -> Outcome<bool> {
    meter.work(1)?;
    Ok(match (left, right) {
        (Value::String(left), Value::String(right)) => {
            meter.scan(left.len().min(right.len()))?;
            **left == **right
        }
        (Value::List(left), Value::List(right)) => equal_lists(left, right, meter)?,
        (Value::Object(left), Value::Object(right)) if left.has_schema() && right.has_schema() => {
            equal_objects(*left, *right, meter)?
        }
        (Value::Object(_) | Value::Map(_), Value::Object(_) | Value::Map(_)) => equal_maps(left, right, meter)?,
        (Value::Optional(Some(left)), Value::Optional(Some(right))) => equal(left, right, meter)?,
        (Value::Null, Value::Null) | (Value::Optional(None), Value::Optional(None)) => true,
        (Value::Untyped(left), Value::Untyped(right)) => equal_json(left, right, meter)?,
        (Value::Type(left), Value::Type(right)) => left == right,
        (Value::Url(left), Value::Url(right)) => left == right,
        (Value::Quantity(_), Value::Quantity(right)) if right.get().is_sum => {
            return Err(Failure::error("the server cannot test whether a quantity equals a sum; use compareTo"));
        }
        (Value::Quantity(left), Value::Quantity(right)) => left.get().compare(&right.get()).is_eq(),
        (Value::Semver(left), Value::Semver(right)) => left.cmp_precedence(right).is_eq(),
        (Value::Format(left), Value::Format(right)) => std::ptr::eq(*left, *right),
        (Value::Network(own), Value::Network(other)) if left.kind() == right.kind() => own.equals(&**other),
        (_, Value::Null) => false,
        // Kubernetes' own values refuse to be compared with those of another type.
        (Value::Url(_) | Value::Quantity(_) | Value::Semver(_) | Value::Format(_) | Value::Network(_), _)
        | (Value::Object(_) | Value::List(List::Data(..)), _) => return Err(right.is_not(left.kind())),
        _ => {
            meter.scan(left.weight())?;
            compare(left, right).is_ok_and(|order| order.is_eq())
        }
    })
}

fn equal_json(left: &Json, right: &Json, meter: &mut Meter) -> Outcome<bool> {
    meter.scan(left.to_string().len() * 4)?;
    Ok(left == right)
}

fn equal_objects(left: Object, right: Object, meter: &mut Meter) -> Outcome<bool> {
    if left.fields.len() != right.fields.len() {
        return Ok(false);
    }
    for (key, field) in left.fields {
        meter.scan(key.len())?;
        let Some(other) = right.fields.get(key) else { return Ok(false) };
        let is_equal = match left.schema_of(key).zip(right.schema_of(key)) {
            Some((node, other_node)) => equal(&typed(field, node)?, &typed(other, other_node)?, meter)?,
            None => equal_json(field, other, meter)?,
        };
        if !is_equal {
            return Ok(false);
        }
    }
    Ok(true)
}

fn equal_maps(left: &Value, right: &Value, meter: &mut Meter) -> Outcome<bool> {
    if left.len() != right.len() {
        return Ok(false);
    }
    for (key, value) in operators::entries(left)? {
        match operators::index(right, &key, meter)? {
            Some(other) if equal(&value?, &other, meter)? => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

fn equal_lists(left: &List, right: &List, meter: &mut Meter) -> Outcome<bool> {
    if left.len() != right.len() {
        return Ok(false);
    }
    let (positions, mut paired) = (positions(left, meter)?, HashSet::new());
    for (index, item) in right.iter().enumerate() {
        let position = match Identity::in_list(&item, left.list_type(), meter)? {
            Some(identity) => (positions.get(&identity).copied())
                .filter(|position| is_recognized(left, *position, &item, meter))
                .filter(|position| paired.insert(*position) || !meter.release.has(Change::RepeatsAreUnequal)),
            None => Some(index),
        };
        let Some(own) = position.and_then(|position| left.get(position)) else { return Ok(false) };
        let is_equal = equal(&own?, &item?, meter);
        if !(if let List::Built(..) = left { unless_mismatched(is_equal, true) } else { is_equal })? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Concatenation; but a union for a set, and for a keyed list a merge in which `right` wins.
pub(super) fn merge<'a>(left: &List<'a>, right: &List<'a>, meter: &mut Meter) -> Outcome<Value<'a>> {
    meter.work(4 * (left.len() + right.len()))?;
    let list_type = left.list_type();
    let mut positions = positions(left, meter)?;
    let mut items: Vec<_> = left.iter().collect();
    for item in right.iter() {
        let identity = Identity::in_list(&item, list_type, meter)?;
        let position = identity.as_ref().and_then(|identity| positions.get(identity).copied());
        if let Some(position) = position.filter(|position| is_recognized(left, *position, &item, meter)) {
            items[position] = item;
            continue;
        }
        positions.extend(identity.filter(|_| *list_type == ListType::Set).map(|identity| (identity, items.len())));
        let is_formatted = matches!(item, Ok(Value::Duration(_) | Value::Timestamp(_) | Value::Bytes(_)));
        let is_lost = is_formatted && left.schema().is_some() && !meter.release.has(Change::TypedListItems);
        items.push(if is_lost {
            Err(Failure::error("the server cannot read times or bytes that `+` appended"))
        } else {
            item
        });
    }
    Ok(Value::List(List::Built(items.into(), left.schema())))
}

/// Older servers look for Go's value of an item in a set's JSON, where a time is a string and `1.0` is an integer.
fn is_recognized(list: &List, position: usize, item: &Outcome<Value>, meter: &Meter) -> bool {
    let (List::Data(stored, _), ListType::Set, Ok(item)) = (list, list.list_type(), item) else { return true };
    let has_same_type = match (stored.get(position), item) {
        (Some(Json::Number(number)), Value::Int(_)) => number.is_i64(),
        (Some(Json::Number(number)), Value::Double(_)) => !number.is_i64(),
        (None, _) | (_, Value::String(_) | Value::Bool(_)) => true,
        _ => false,
    };
    has_same_type || meter.release.has(Change::TypedListItems)
}

/// Where each item of a set or a keyed list is. Empty for an atomic list.
fn positions(list: &List, meter: &mut Meter) -> Outcome<HashMap<Identity, usize>> {
    let mut positions = HashMap::new();
    if !matches!(list.list_type(), ListType::Atomic) {
        for (index, item) in list.iter().enumerate() {
            positions.extend(Identity::in_list(&item, list.list_type(), meter)?.map(|it| (it, index)));
        }
    }
    Ok(positions)
}

/// What tells a map's key or a set's item from the others.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Identity(String);

impl Identity {
    pub fn of(value: &Value, meter: &mut Meter) -> Outcome<Self> {
        let text = match value {
            Value::Null => "null".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Uint(value) => value.to_string(),
            Value::Double(value) => value.to_string(),
            Value::String(text) => format!("'{}", &**text),
            Value::Bytes(bytes) => format!("{bytes:?}"),
            Value::Duration(duration) => duration.to_string(),
            Value::Timestamp(time) => time.to_utc().to_string(),
            Value::Object(object) => Json::Object(object.fields.clone()).to_string(),
            other => return Err(Failure::unsupported(format!("{} as a key", other.type_name()))),
        };
        Self::metered(text, meter)
    }

    fn in_list(item: &Outcome<Value>, list_type: &ListType, meter: &mut Meter) -> Outcome<Option<Self>> {
        let go_cannot_hash = |item: &Value| match item {
            Value::Bytes(_) => !meter.release.has(Change::TypedListItems),
            _ => matches!(item, Value::Object(_) | Value::Map(_) | Value::List(_)),
        };
        match (list_type, item) {
            (ListType::Set, Ok(item)) if go_cannot_hash(item) => {
                let failure = Failure::error(format!("the server cannot compare or join sets of {}", item.type_name()));
                Err(meter.fatal_failure.insert(failure).clone())
            }
            (ListType::Atomic, _) | (_, Err(_)) => Ok(None),
            (ListType::Map(keys), Ok(Value::Object(object))) => {
                let key: Json = keys.iter().map(|key| object.fields.get(key).cloned()).collect();
                Self::metered(key.to_string(), meter).map(Some)
            }
            (_, Ok(item)) => Self::of(item, meter).map(Some),
        }
    }

    fn metered(text: String, meter: &mut Meter) -> Outcome<Self> {
        meter.work(4 + text.len() / 4).map(|()| Self(text))
    }
}
