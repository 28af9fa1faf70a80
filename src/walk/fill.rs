//! The part of reading that doesn't depend on the format, and so is compiled here and not in each program.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::Deserialize;
use serde::de::Unexpected;
use serde_json::{Number, Value};

use super::metadata_extras::replaced_extras;
use super::place::{Fault, Place};
use super::{Intent, ListSlot, MapSlot, Mode, Presence, Slot, Struct, Walkable};
use crate::IntOrString;
use crate::resource::group_of;

/// What a slot could not take of a value that is still to be kept.
pub(super) enum Leftover {
    /// The whole value, which has another type or is out of range. Only a lenient read gives one.
    Misfit(Value),
    /// The keys that k8s-openapi's metadata has no field for.
    MetadataExtras(Value),
}

/// Boxed, so that the usual `None` is returned in a register.
pub(super) type Rest = Option<Box<Leftover>>;

pub(super) type Filled = Result<Rest, Fault>;

impl Leftover {
    pub fn into_json(self) -> Value {
        let (Self::Misfit(json) | Self::MetadataExtras(json)) = self;
        json
    }
}

impl From<Leftover> for Rest {
    fn from(leftover: Leftover) -> Self {
        Some(Box::new(leftover))
    }
}

/// Where the next value goes. It is opened only once the value is known not to be null.
pub(super) enum Target<'a> {
    Field(&'a mut dyn Struct, usize),
    Item(&'a mut dyn ListSlot),
    Entry(&'a mut dyn MapSlot, &'a str),
    Top(&'a mut dyn Openable),
    Constant(&'static [&'static str]),
}

/// The value that a read is for.
pub(super) trait Openable {
    fn slot(&mut self) -> Slot<'_>;
}

impl<T: Walkable> Openable for T {
    fn slot(&mut self) -> Slot<'_> {
        self.open()
    }
}

impl Target<'_> {
    #[inline]
    pub fn open(&mut self) -> Slot<'_> {
        match self {
            Target::Field(value, index) => value.open(*index),
            Target::Item(list) => list.push(),
            Target::Entry(map, key) => map.insert(key),
            Target::Top(value) => value.slot(),
            Target::Constant(accepted) => Slot::Constant(accepted),
        }
    }

    /// As on the server, a null field or map value is absent unless nullable, and a null item is wrong.
    pub fn put_null(&mut self, place: &Place<'_>) -> Filled {
        let is_taken = match self {
            Target::Field(value, index) => return put_null_field(*value, *index, place).map(|()| None),
            Target::Item(list) => list.push_null(),
            Target::Entry(map, key) => {
                map.insert_null(key);
                true
            }
            Target::Top(_) | Target::Constant(_) => false,
        };
        if is_taken { Ok(None) } else { put_json(&mut self.open(), Value::Null, place) }
    }

    #[inline]
    pub fn put_text(&mut self, text: &str, place: &Place<'_>) -> Filled {
        match &mut self.open() {
            Slot::Text(slot) => **slot = text.to_owned(),
            slot => return put_typed_text(slot, text, place),
        }
        Ok(None)
    }

    pub fn put_bool(&mut self, value: bool, place: &Place<'_>) -> Filled {
        match &mut self.open() {
            Slot::Bool(slot) => **slot = value,
            slot => return put_json(slot, value.into(), place),
        }
        Ok(None)
    }

    pub fn put_number(&mut self, number: Option<Number>, place: &Place<'_>) -> Filled {
        let number = number.ok_or_else(|| place.fault(format_args!("JSON has no such number")))?;
        put_number(&mut self.open(), number, place)
    }
}

fn put_null_field(value: &mut dyn Struct, index: usize, place: &Place<'_>) -> Result<(), Fault> {
    let table = value.parts().0;
    if let Some(fields) = value.unknown_fields_mut().filter(|_| table.is_nullable(index)) {
        fields.set_null(table.keys[index]);
    }
    if table.presence(index) == Presence::Required { missing(value, table.keys[index], place) } else { Ok(()) }
}

fn put_typed_text(slot: &mut Slot<'_>, text: &str, place: &Place<'_>) -> Filled {
    match slot {
        Slot::Constant(accepted) if accepted.contains(&text) => {}
        Slot::OpenEnum(slot) => slot.set(text),
        Slot::DateTime(slot) => **slot = text.into(),
        Slot::IntOrString(slot) => **slot = text.into(),
        Slot::Time(time) => match text.parse() {
            Ok(parsed) => **time = Some(Time(parsed)),
            Err(_) => return put_json(slot, text.into(), place),
        },
        slot => return put_json(slot, text.into(), place),
    }
    Ok(None)
}

fn put_number(slot: &mut Slot<'_>, number: Number, place: &Place<'_>) -> Filled {
    let is_taken = match slot {
        Slot::I32(slot) => exact_i64(&number).and_then(|it| it.try_into().ok()).map(|integer| **slot = integer),
        Slot::I64(slot) => exact_i64(&number).map(|integer| **slot = integer),
        Slot::IntOrString(slot) => (exact_i64(&number).map(IntOrString::Int))
            .or_else(|| place.is_quantity.then(|| number.to_string().into()))
            .map(|value| **slot = value),
        Slot::Number(slot) => exact_f64(&number).map(|float| **slot = float),
        _ => None,
    };
    if is_taken.is_some() { Ok(None) } else { put_json(slot, number.into(), place) }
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
#[inline]
pub(super) fn put_map(slot: &mut Slot<'_>, map: serde_json::Map<String, Value>, place: &Place<'_>) -> Filled {
    // Where any crate turns on `arbitrary_precision`, serde_json hands a float over as such a map.
    let may_be_number = map.len() == 1 && map.keys().all(|key| key.starts_with('$'));
    let json = Value::Object(map);
    if may_be_number && let Ok(number) = Number::deserialize(&json) {
        return put_number(slot, number, place);
    }
    put_json(slot, json, place)
}

/// Takes a value that no typed slot wanted.
pub(super) fn put_json(slot: &mut Slot<'_>, json: Value, place: &Place<'_>) -> Filled {
    match slot {
        Slot::Json(slot) => **slot = json,
        Slot::Ignored => {}
        Slot::Replacement(slot) => match slot.set_json(&json) {
            Ok(()) => return Ok(replaced_extras(&**slot, json).and_then(|it| Leftover::MetadataExtras(it).into())),
            Err(_) if place.lenient => return Ok(Leftover::Misfit(json).into()),
            Err(error) => return Err(place.fault(format_args!("{error}"))),
        },
        _ if place.lenient => return Ok(Leftover::Misfit(json).into()),
        slot => return Err(mismatch(slot, &json, place)),
    }
    Ok(None)
}

#[cold]
fn mismatch(slot: &Slot<'_>, json: &Value, place: &Place<'_>) -> Fault {
    let found = match json {
        // A string in the wrong place may be a secret, as may anything in the fields of a Secret, and errors end up in logs.
        Value::String(_) if !matches!(slot, Slot::Constant(_)) => "a string".to_owned(),
        Value::String(text) => Unexpected::Str(text).to_string(),
        Value::Bool(_) | Value::Number(_)
            if place.to_string().split('.').any(|key| key == "data" || key == "stringData") =>
        {
            if json.is_number() { "a number" } else { "a boolean" }.to_owned()
        }
        Value::Bool(value) => Unexpected::Bool(*value).to_string(),
        Value::Null | Value::Number(_) => json.to_string(),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
    };
    let hint = match (slot, json) {
        (Slot::Constant([ours, ..]), Value::String(theirs))
            if place.mode == Mode::Converting && group_of(ours).is_some() && group_of(ours) == group_of(theirs) =>
        {
            "; only the server can convert that version, since the CRD lacks it or converts it by webhook"
        }
        _ => "",
    };
    place.fault(format_args!("expected {}, found {found}{hint}", slot.expected()))
}

/// The entry for a struct's unknown fields, from what was left over of the field at `index`.
#[cold]
pub(super) fn keep(value: &mut dyn Struct, index: usize, leftover: Leftover) -> Value {
    if let Leftover::Misfit(_) = leftover {
        value.slot(index, Intent::Clear);
        super::mark_missing(value, |required| required == index);
    }
    leftover.into_json()
}

/// `place` is that of the field.
pub(super) fn missing(value: &mut dyn Struct, key: &'static str, place: &Place<'_>) -> Result<(), Fault> {
    let may_lack = value.parts().0.flags.may_lack(key);
    match value.unknown_fields_mut() {
        Some(fields) if place.lenient || may_lack => fields.set_missing(key),
        _ => return Err(place.fault(format_args!("missing required field"))),
    }
    Ok(())
}
