//! Comparison, arithmetic, membership and indexing.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::equality::{self, Identity, equal};
use super::library::Arithmetic;
use super::value::{List, Text, Value};
use super::{Failure, Meter, Outcome, library};

pub(super) fn arithmetic<'a>(
    operator: Arithmetic,
    left: &Value<'a>,
    right: &Value<'a>,
    meter: &mut Meter,
) -> Outcome<Value<'a>> {
    match (operator, left, right) {
        (Arithmetic::Add, Value::List(left), Value::List(right)) => equality::merge(left, right, meter),
        (Arithmetic::Add, Value::Int(left), Value::Int(right)) => {
            left.checked_add(*right).map(Value::Int).ok_or_else(overflow)
        }
        _ => match (library::arithmetic(operator, [left, right], meter)?, [left, right]) {
            // Go counts a duration in 64 bits of nanoseconds.
            (Value::Duration(duration), _) if duration.num_nanoseconds().is_none() => Err(overflow()),
            // A time stays in the zone that it was written in.
            (Value::Timestamp(time), [Value::Timestamp(start), _] | [_, Value::Timestamp(start)]) => {
                Ok(Value::Timestamp(time.with_timezone(start.offset())))
            }
            (result, _) => Ok(result),
        },
    }
}

pub(super) fn overflow() -> Failure {
    Failure::error("integer overflow")
}

/// Like `compare`, and counts the work.
pub(super) fn order(left: &Value, right: &Value, meter: &mut Meter) -> Outcome<Ordering> {
    meter.scan(left.weight().min(right.weight()))?;
    compare(left, right)
}

pub(super) fn compare(left: &Value, right: &Value) -> Outcome<Ordering> {
    let order = match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(right)),
        (Value::Uint(left), Value::Uint(right)) => Some(left.cmp(right)),
        (Value::Int(left), Value::Uint(right)) => Some(i128::from(*left).cmp(&(*right).into())),
        (Value::Uint(left), Value::Int(right)) => Some(i128::from(*left).cmp(&(*right).into())),
        (Value::String(left), Value::String(right)) => Some((**left).cmp(right)),
        (Value::Bytes(left), Value::Bytes(right)) => Some(left.cmp(right)),
        (Value::Bool(left), Value::Bool(right)) => Some(left.cmp(right)),
        (Value::Duration(left), Value::Duration(right)) => Some(left.cmp(right)),
        (Value::Timestamp(left), Value::Timestamp(right)) => Some(left.cmp(right)),
        _ => as_double(left).zip(as_double(right)).and_then(|(left, right)| left.partial_cmp(&right)),
    };
    order.ok_or_else(|| Failure::error(format!("{} and {} have no order", left.type_name(), right.type_name())))
}

pub(super) fn as_double(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(number) => Some(number as f64),
        Value::Uint(number) => Some(number as f64),
        Value::Double(number) => Some(number),
        _ => None,
    }
}

/// Sorts the second of each pair by the first.
pub(super) fn sort_by_key<'a>(mut pairs: Vec<(Value<'a>, Value<'a>)>, meter: &mut Meter) -> Outcome<Value<'a>> {
    for (key, _) in &pairs {
        meter.scan(key.weight().saturating_mul(pairs.len().ilog2() as usize + 1))?;
        // Keys of one type that each equal themselves have a total order.
        compare(key, key)?;
        if key.type_name() != pairs[0].0.type_name() {
            return Err(Failure::error("the items to sort have several types"));
        }
    }
    pairs.sort_by(|(left, _), (right, _)| compare(left, right).unwrap_or(Ordering::Equal));
    Ok(Value::list(pairs.into_iter().map(|(_, item)| item)))
}

/// An item that is equal outweighs errors in the others.
pub(super) fn contains(list: &List, wanted: &Value, meter: &mut Meter) -> Outcome<bool> {
    let mut result = Ok(false);
    for item in list.iter() {
        let is_equal = item.and_then(|item| match list {
            List::Data(..) => equal(&item, wanted, meter),
            List::Built(..) => unless_mismatched(equal(wanted, &item, meter), false),
        });
        match is_equal {
            Ok(false) => {}
            Err(failure @ Failure::Error(_)) => result = Err(failure),
            decided => return decided,
        }
    }
    result
}

/// For the places where the server overlooks that two values cannot be compared.
pub(super) fn unless_mismatched(answer: Outcome<bool>, otherwise: bool) -> Outcome<bool> {
    if let Err(Failure::Error(_)) = answer { Ok(otherwise) } else { answer }
}

/// `None` if there is no such key or index, or `owner` is neither a list nor a map.
pub(super) fn index<'a>(owner: &Value<'a>, key: &Value, meter: &mut Meter) -> Outcome<Option<Value<'a>>> {
    match (owner, key) {
        (Value::Object(object), Value::String(key)) => {
            meter.scan(key.len())?;
            object.index(key).transpose()
        }
        (Value::List(list), _) if as_double(key).is_some_and(|index| index.fract() == 0.0) => {
            as_double(key).filter(|index| *index >= 0.0).and_then(|index| list.get(index as usize)).transpose()
        }
        (Value::Map(entries), _) => {
            for (candidate, value) in entries.iter() {
                if equal(candidate, key, meter)? {
                    return Ok(Some(value.clone()));
                }
            }
            Ok(None)
        }
        (Value::Object(_) | Value::List(_), _) => {
            Err(Failure::error(format!("a {} has no key of type {}", owner.type_name(), key.type_name())))
        }
        _ => Ok(None),
    }
}

type Entries<'v, 'a> = Box<dyn Iterator<Item = (Value<'a>, Outcome<Value<'a>>)> + 'v>;

/// The indexes and items of a list, or the keys and values of a map.
pub(super) fn entries<'v, 'a>(range: &'v Value<'a>) -> Outcome<Entries<'v, 'a>> {
    Ok(match range {
        Value::List(list) => Box::new((0..).map(Value::Int).zip(list.iter())),
        Value::Map(entries) => Box::new(entries.iter().map(|(key, value)| (key.clone(), Ok(value.clone())))),
        Value::Object(object) => Box::new(
            object.fields.keys().filter_map(|key| Some((Value::String(Text::Borrowed(key)), object.get(key)?))),
        ),
        _ => return Err(Failure::error(format!("cannot go through {}", range.type_name()))),
    })
}

#[derive(Default)]
pub(super) struct MapBuilder<'a> {
    entries: Vec<(Value<'a>, Value<'a>)>,
    positions: HashMap<Identity, usize>,
}

impl<'a> MapBuilder<'a> {
    /// Whether the key is new. If not, its value is replaced.
    pub fn insert(&mut self, key: Value<'a>, value: Value<'a>, meter: &mut Meter) -> Outcome<bool> {
        let end = self.entries.len();
        let position = *self.positions.entry(Identity::of(&key, meter)?).or_insert(end);
        match self.entries.get_mut(position) {
            Some(entry) => entry.1 = value,
            None => self.entries.push((key, value)),
        }
        Ok(position == end)
    }

    pub fn finish(self) -> Value<'a> {
        Value::Map(self.entries.into())
    }
}
