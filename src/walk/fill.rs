//! The part of reading that doesn't depend on the format, and so is compiled here and not in each program.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::Deserialize;
use serde::de::Unexpected;
use serde_json::{Number, Value};

use super::place::{Fault, Place};
use super::{Field, ListSlot, MapSlot, Object, Presence, Slot, Table};
use crate::IntOrString;

/// Where the next value goes. It is opened only once the value is known not to be null.
pub(super) enum Target<'a> {
    Member(&'a mut dyn Object, usize),
    Item(&'a mut dyn ListSlot),
    Entry(&'a mut dyn MapSlot, &'a str),
    Whole(&'a mut dyn Whole),
    Constant(&'static [&'static str]),
    Ignored,
}

/// The value that a read is for.
pub(super) trait Whole {
    fn slot(&mut self) -> Slot<'_>;
}

impl<T: Field> Whole for T {
    fn slot(&mut self) -> Slot<'_> {
        self.open()
    }
}

impl Target<'_> {
    #[inline]
    pub fn open(&mut self) -> Slot<'_> {
        match self {
            Target::Member(object, index) => object.slot(*index),
            Target::Item(list) => list.push(),
            Target::Entry(map, key) => map.insert(key),
            Target::Whole(value) => value.slot(),
            Target::Constant(accepted) => Slot::Constant(accepted),
            Target::Ignored => Slot::Ignored,
        }
    }

    /// As on the server, a null field or map value is absent unless nullable, and a null item is wrong.
    pub fn put_null(&mut self, place: &Place<'_>) -> Result<(), Fault> {
        let is_taken = match self {
            Target::Member(object, index) => return put_null_member(*object, *index, place),
            Target::Item(list) => list.push_null(),
            Target::Entry(map, key) => {
                map.insert_null(key);
                true
            }
            Target::Whole(_) | Target::Constant(_) => false,
            Target::Ignored => true,
        };
        if is_taken { Ok(()) } else { Err(mismatch(&self.open(), Unexpected::Other("null"), place)) }
    }

    #[inline]
    pub fn put_text(&mut self, text: &str, place: &Place<'_>) -> Result<(), Fault> {
        match &mut self.open() {
            Slot::Text(slot) => **slot = text.to_owned(),
            slot => return put_typed_text(slot, text, place),
        }
        Ok(())
    }

    pub fn put_bool(&mut self, value: bool, place: &Place<'_>) -> Result<(), Fault> {
        match &mut self.open() {
            Slot::Bool(slot) => **slot = value,
            slot => return put_json(slot, value.into(), place),
        }
        Ok(())
    }

    pub fn put_number(&mut self, number: Option<Number>, place: &Place<'_>) -> Result<(), Fault> {
        let number = number.ok_or_else(|| place.fault(format_args!("JSON has no such number")))?;
        put_number(&mut self.open(), number, place)
    }
}

fn put_null_member(object: &mut dyn Object, index: usize, place: &Place<'_>) -> Result<(), Fault> {
    let member = &object.parts().0.members[index];
    match member.presence {
        Presence::Required => return missing(object, member.key, place),
        Presence::Nullable if let Some(fields) = object.unknown_fields_mut() => fields.set_null(member.key),
        _ => {}
    }
    Ok(())
}

fn put_typed_text(slot: &mut Slot<'_>, text: &str, place: &Place<'_>) -> Result<(), Fault> {
    match slot {
        Slot::Constant(accepted) if accepted.contains(&text) => {}
        Slot::Choice(slot) => slot.set(text),
        Slot::DateTime(slot) => **slot = text.into(),
        Slot::IntOrString(slot) => **slot = text.into(),
        Slot::Time(slot) if let Ok(time) = text.parse() => **slot = Some(Time(time)),
        slot => return put_json(slot, text.into(), place),
    }
    Ok(())
}

fn put_number(slot: &mut Slot<'_>, number: Number, place: &Place<'_>) -> Result<(), Fault> {
    match slot {
        Slot::I32(slot) if let Some(Ok(integer)) = exact_i64(&number).map(i32::try_from) => **slot = integer,
        Slot::I64(slot) if let Some(integer) = exact_i64(&number) => **slot = integer,
        Slot::IntOrString(slot) if let Some(integer) = exact_i64(&number) => **slot = IntOrString::Int(integer),
        Slot::Number(slot) if let Some(float) = exact_f64(&number) => **slot = float,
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
pub(super) fn put_map(
    slot: &mut Slot<'_>,
    map: serde_json::Map<String, Value>,
    place: &Place<'_>,
) -> Result<(), Fault> {
    // Where any crate turns on `arbitrary_precision`, serde_json hands a float over as such a map.
    let may_be_number = map.len() == 1 && map.keys().all(|key| key.starts_with('$'));
    let json = Value::Object(map);
    match may_be_number.then(|| Number::deserialize(&json)) {
        Some(Ok(number)) => put_number(slot, number, place),
        _ => put_json(slot, json, place),
    }
}

/// Takes a value that no typed slot wanted.
pub(super) fn put_json(slot: &mut Slot<'_>, json: Value, place: &Place<'_>) -> Result<(), Fault> {
    match slot {
        Slot::Json(slot) => **slot = json,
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
            return Err(mismatch(slot, found, place));
        }
    }
    Ok(())
}

#[cold]
fn mismatch(slot: &Slot<'_>, found: Unexpected<'_>, place: &Place<'_>) -> Fault {
    place.fault(format_args!("expected {}, found {found}", slot.expected()))
}

/// `place` is that of the field.
pub(super) fn missing(object: &mut dyn Object, key: &'static str, place: &Place<'_>) -> Result<(), Fault> {
    match object.unknown_fields_mut() {
        Some(fields) if place.lenient => fields.set_missing(key),
        _ => return Err(place.fault(format_args!("missing required field"))),
    }
    Ok(())
}

/// Where the value of a key that is not in the table goes.
pub(super) fn other_target<'a>(object: &'a mut dyn Object, table: &Table, key: &'a str) -> Target<'a> {
    if let Some(accepted) = table.identity.and_then(|identity| identity.accepted(key)) {
        return Target::Constant(accepted);
    }
    match object.unknown_fields_mut() {
        Some(fields) => Target::Entry(&mut **fields, key),
        None => Target::Ignored,
    }
}
