//! The part of reading that doesn't depend on the format, and so is compiled here and not in each program.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::Deserialize;
use serde::de::Unexpected;
use serde_json::{Number, Value};

use super::place::{Fault, Place, Step};
use super::{ListSlot, MapSlot, Object, Presence, Slot, Table};
use crate::IntOrString;

/// Where the next value goes. It is opened only once the value is known not to be null.
pub(super) enum Target<'a> {
    Member(&'a mut dyn Object, usize),
    Item(&'a mut dyn ListSlot),
    Entry(&'a mut dyn MapSlot, &'a str),
    Slot(Slot<'a>),
}

impl<'a> Target<'a> {
    #[inline]
    pub fn open(self) -> Slot<'a> {
        match self {
            Target::Member(object, index) => object.slot(index),
            Target::Item(list) => list.push(),
            Target::Entry(map, key) => map.insert(key),
            Target::Slot(slot) => slot,
        }
    }

    /// As on the server, a null field or map value is absent unless nullable, and a null item is wrong.
    pub fn put_null(self, place: &Place<'_>) -> Result<(), Fault> {
        match self {
            Target::Member(object, index) => {
                let member = &object.parts().0.members[index];
                match member.presence {
                    Presence::Required => return missing(object, member.key, place),
                    Presence::Nullable => {
                        object.unknown_fields_mut().map(|fields| fields.insert(member.key.to_owned(), Value::Null));
                    }
                    Presence::Implied | Presence::Optional => {}
                }
            }
            Target::Item(list) => {
                if !list.push_null() {
                    return Err(mismatch(&list.push(), Unexpected::Other("null"), place));
                }
            }
            Target::Entry(map, key) => drop(map.insert_null(key)),
            Target::Slot(Slot::Ignored) => {}
            Target::Slot(slot) => return Err(mismatch(&slot, Unexpected::Other("null"), place)),
        }
        Ok(())
    }

    pub fn put_text(self, text: &str, place: &Place<'_>) -> Result<(), Fault> {
        match self.open() {
            Slot::Text(slot) => *slot = text.to_owned(),
            Slot::Choice(slot) => slot.set(text),
            Slot::DateTime(slot) => *slot = text.into(),
            Slot::IntOrString(slot) => *slot = text.into(),
            Slot::Constant(accepted) if accepted.contains(&text) => {}
            Slot::Time(slot) if let Ok(time) = text.parse() => *slot = Some(Time(time)),
            slot => return put_json(slot, text.into(), place),
        }
        Ok(())
    }

    pub fn put_bool(self, value: bool, place: &Place<'_>) -> Result<(), Fault> {
        match self.open() {
            Slot::Bool(slot) => *slot = value,
            slot => return put_json(slot, value.into(), place),
        }
        Ok(())
    }

    pub fn put_number(self, number: Option<Number>, place: &Place<'_>) -> Result<(), Fault> {
        let number = number.ok_or_else(|| place.fault(format_args!("JSON has no such number")))?;
        put_number(self.open(), number, place)
    }
}

fn put_number(slot: Slot<'_>, number: Number, place: &Place<'_>) -> Result<(), Fault> {
    match slot {
        Slot::I32(slot) if let Some(Ok(integer)) = exact_i64(&number).map(i32::try_from) => *slot = integer,
        Slot::I64(slot) if let Some(integer) = exact_i64(&number) => *slot = integer,
        Slot::IntOrString(slot) if let Some(integer) = exact_i64(&number) => *slot = IntOrString::Int(integer),
        Slot::Number(slot) if let Some(float) = exact_f64(&number) => *slot = float,
        slot => return put_json(slot, number.into(), place),
    }
    Ok(())
}

/// The server takes `1.0` for an integer, as far as floats are exact.
fn exact_i64(number: &Number) -> Option<i64> {
    number.as_i64().or_else(|| super::write::whole(number.as_f64()?))
}

/// Go writes a large float as its shortest digits and then zeros, which is no loss either.
fn exact_f64(number: &Number) -> Option<f64> {
    let float = number.as_f64()?;
    match number.as_i128() {
        Some(integer) => (float as i128 == integer || float.to_string() == integer.to_string()).then_some(float),
        None => Some(float),
    }
}

/// Takes a map that was read as plain JSON.
pub(super) fn put_map(slot: Slot<'_>, map: serde_json::Map<String, Value>, place: &Place<'_>) -> Result<(), Fault> {
    // Where any crate turns on `arbitrary_precision`, serde_json hands a float over as such a map.
    let may_be_number = map.len() == 1 && map.keys().all(|key| key.starts_with('$'));
    let json = Value::Object(map);
    match may_be_number.then(|| Number::deserialize(&json)) {
        Some(Ok(number)) => put_number(slot, number, place),
        _ => put_json(slot, json, place),
    }
}

/// Takes a value that no typed slot wanted.
pub(super) fn put_json(slot: Slot<'_>, json: Value, place: &Place<'_>) -> Result<(), Fault> {
    match slot {
        Slot::Json(slot) => *slot = json,
        Slot::Foreign(slot) => slot.set_json(json).map_err(|error| place.fault(format_args!("{error}")))?,
        Slot::Ignored => {}
        slot => {
            let number;
            let found = match &json {
                Value::Null => Unexpected::Other("null"),
                Value::Bool(value) => Unexpected::Bool(*value),
                // A string in the wrong place may be a secret, and errors end up in logs.
                Value::String(_) if !matches!(slot, Slot::Constant(_)) => Unexpected::Other("a string"),
                Value::String(text) => Unexpected::Str(text),
                Value::Number(value) => {
                    number = value.to_string();
                    Unexpected::Other(&number)
                }
                Value::Array(_) => Unexpected::Other("a list"),
                Value::Object(_) => Unexpected::Other("an object"),
            };
            return Err(mismatch(&slot, found, place));
        }
    }
    Ok(())
}

#[cold]
fn mismatch(slot: &Slot<'_>, found: Unexpected<'_>, place: &Place<'_>) -> Fault {
    place.fault(format_args!("expected {}, found {found}", slot.expected()))
}

/// `place` is that of the field.
fn missing(object: &mut dyn Object, key: &'static str, place: &Place<'_>) -> Result<(), Fault> {
    match object.unknown_fields_mut() {
        Some(fields) if place.lenient => fields.set_missing(key),
        _ => return Err(place.fault(format_args!("missing required field"))),
    }
    Ok(())
}

/// The fields of one struct that have been met.
#[derive(Default)]
pub(super) struct Seen {
    first: u64,
    /// Few structs have more than 64 fields.
    rest: Vec<bool>,
}

impl Seen {
    /// Returns false if it was there already.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        match index.checked_sub(64) {
            None => self.first |= 1 << index,
            Some(index) => self.insert_late(index),
        }
        is_new
    }

    fn insert_late(&mut self, index: usize) {
        self.rest.resize(self.rest.len().max(index + 1), false);
        self.rest[index] = true;
    }

    #[inline]
    fn contains(&self, index: usize) -> bool {
        match index.checked_sub(64) {
            None => self.first & (1 << index) != 0,
            Some(index) => self.rest.get(index) == Some(&true),
        }
    }

    /// Deals with the required fields that were not met.
    pub fn finish(&self, object: &mut dyn Object, table: &Table, place: &Place<'_>) -> Result<(), Fault> {
        for (index, member) in table.members.iter().enumerate() {
            if member.presence == Presence::Required && !self.contains(index) {
                missing(object, member.key, &place.child(Step::Key(member.key)))?;
            }
        }
        Ok(())
    }
}

/// Where the value of a key that is not in the table goes.
pub(super) fn other_target<'a>(object: &'a mut dyn Object, table: &Table, key: &'a str) -> Target<'a> {
    if let Some(accepted) = table.identity.and_then(|identity| identity.accepted(key)) {
        return Target::Slot(Slot::Constant(accepted));
    }
    match object.unknown_fields_mut() {
        Some(fields) => Target::Entry(&mut **fields, key),
        None => Target::Slot(Slot::Ignored),
    }
}
