//! `Deserialize` for every generated struct.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

use super::fill::{Filled, Leftover, Openable, Rest, Target, keep, put_json, put_map};
use super::key::{self, KeyReader};
use super::metadata_extras::extras_of;
use super::place::{Fault, Place};
use super::seen::Seen;
use super::{ListSlot, METADATA, MapSlot, Mode, Preserved, Slot, Struct, View, Walkable};

/// Reads a value by filling its default in place.
#[inline]
pub fn deserialize<'de, T: Walkable, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut value = T::default();
    read_into(&mut value, deserializer)?;
    Ok(value)
}

/// Reads into a struct that has no default.
pub(crate) fn deserialize_into<'de, D: Deserializer<'de>>(
    value: &mut dyn Struct,
    deserializer: D,
) -> Result<(), D::Error> {
    read_into(&mut Lent(value), deserializer)
}

struct Lent<'a>(&'a mut dyn Struct);

impl Openable for Lent<'_> {
    fn slot(&mut self) -> Slot<'_> {
        Slot::Struct(self.0)
    }
}

#[inline(never)]
fn read_into<'de, D: Deserializer<'de>>(top: &mut dyn Openable, deserializer: D) -> Result<(), D::Error> {
    let table = if let Slot::Struct(value) = top.slot() { Some(value.parts().0) } else { None };
    let reader = &mut Reader { target: Target::Top(top), place: Place::ROOT };
    reader.place.mode = Mode::of_caller();
    // Naming its keys keeps a struct under `#[serde(flatten)]` from taking those of its siblings. One that
    // is meant to hold any key takes what is left, as a flattened map does.
    match table.filter(|table| table.flags.preserves_unknown == Preserved::Nowhere) {
        Some(table) => deserializer.deserialize_struct(table.names().0, table.keys, reader).map(drop),
        None => reader.deserialize(deserializer).map(drop),
    }
}

/// Reads one value of any type. It is passed by reference, to spare a move for each value.
pub(super) struct Reader<'a> {
    pub target: Target<'a>,
    pub place: Place<'a>,
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Rest;

    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Rest, D::Error> {
        deserializer.deserialize_any(self)
    }
}

#[inline]
fn or_error<E: Error>(filled: Filled) -> Result<Rest, E> {
    filled.map_err(Fault::into_error)
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = Rest;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.target {
            Target::Top(_) => f.write_str("an object"),
            _ => write!(f, "a JSON value at `{}`", self.place),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<Rest, E> {
        or_error(self.target.put_null(&self.place))
    }

    fn visit_none<E: Error>(self) -> Result<Rest, E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Rest, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Rest, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Rest, E> {
        or_error(self.target.put_bool(value, &self.place))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Rest, E> {
        or_error(self.target.put_number(Some(value.into()), &self.place))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Rest, E> {
        or_error(self.target.put_number(Some(value.into()), &self.place))
    }

    // serde_json gives these two where any crate turns on `arbitrary_precision`.
    fn visit_i128<E: Error>(self, value: i128) -> Result<Rest, E> {
        let number = Number::from_i128(value).or_else(|| Number::from_f64(value as f64));
        or_error(self.target.put_number(number, &self.place))
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<Rest, E> {
        let number = Number::from_u128(value).or_else(|| Number::from_f64(value as f64));
        or_error(self.target.put_number(number, &self.place))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Rest, E> {
        or_error(self.target.put_number(Number::from_f64(value), &self.place))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rest, E> {
        or_error(self.target.put_text(text, &self.place))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Rest, A::Error> {
        self.place.check_depth().map_err(Fault::into_error)?;
        match &mut self.target.open() {
            Slot::Packed(packer) => packer.at_depth(self.place.depth).visit_seq(source).map(|()| None),
            Slot::List(list) => read_list(*list, 0, &self.place, &mut source),
            slot => {
                let mut items: Vec<Value> = Vec::new();
                read_list(&mut items, 0, &self.place, &mut source)?;
                or_error(put_json(slot, Value::Array(items), &self.place))
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Rest, A::Error> {
        self.place.check_depth().map_err(Fault::into_error)?;
        match &mut self.target.open() {
            Slot::Struct(value) => read_struct(*value, self.place, source),
            Slot::Map(map) => read_map(*map, &self.place, &mut source),
            slot => {
                let mut entries = Map::new();
                read_map(&mut entries, &self.place, &mut source)?;
                or_error(put_map(slot, entries, &self.place))
            }
        }
    }
}

/// Once an item doesn't fit, neither does the list, and the rest of it is read as plain JSON.
#[inline(never)]
fn read_list<'de, A: SeqAccess<'de>>(
    list: &mut dyn ListSlot,
    start: usize,
    place: &Place<'_>,
    source: &mut A,
) -> Result<Rest, A::Error> {
    let mut extras = Vec::new();
    for index in start.. {
        let reader = &mut Reader { target: Target::Item(list), place: place.item(index) };
        let Some(rest) = source.next_element_seed(reader)? else { break };
        match rest.map(|rest| *rest) {
            None => {}
            Some(Leftover::MetadataExtras(json)) => extras.push(json),
            Some(Leftover::Misfit(json)) => {
                let mut items: Vec<_> = (0..index).filter_map(|at| list.item(at)).map(View::to_json).collect();
                items.push(json);
                read_list(&mut items, index + 1, place, source)?;
                return Ok(Leftover::Misfit(items.into()).into());
            }
        }
    }
    Ok(if extras.is_empty() { None } else { Leftover::MetadataExtras(extras.into()).into() })
}

/// Once a value doesn't fit, neither does the map, and the rest of it is read as plain JSON.
#[inline(never)]
fn read_map<'de, A: MapAccess<'de>>(
    map: &mut dyn MapSlot,
    place: &Place<'_>,
    source: &mut A,
) -> Result<Rest, A::Error> {
    let mut buffer = String::new();
    while let Some(lent) = source.next_key_seed(KeyReader::<false>(&mut buffer))? {
        let name = lent.unwrap_or(&buffer);
        let reader = &mut Reader { target: Target::Entry(map, name), place: place.key(name) };
        if let Some(rest) = source.next_value_seed(reader)? {
            let mut entries = Map::new();
            map.each(&mut |key, value| _ = entries.insert(key.to_owned(), value.to_json()));
            entries.insert(name.to_owned(), rest.into_json());
            read_map(&mut entries, place, source)?;
            return Ok(Leftover::Misfit(entries.into()).into());
        }
    }
    Ok(None)
}

fn read_struct<'de, A: MapAccess<'de>>(
    value: &mut dyn Struct,
    mut place: Place<'_>,
    mut source: A,
) -> Result<Rest, A::Error> {
    let table = value.parts().0;
    place.lenient |= table.flags.lenient;
    place.is_quantity = table.flags.has_quantities;
    let mut seen = Seen::default();
    let (mut buffer, mut next) = (String::new(), 0);
    let mut unknown = None::<Map<_, _>>;
    while let Some(lent) = source.next_key_seed(KeyReader::<true>(&mut buffer))? {
        let name = lent.unwrap_or(&buffer);
        let index = key::find(table.keys, name, next);
        next = index.map_or(next, |index| index + 1);
        let target = match index {
            // Filling in place would blend the two values.
            Some(index) if !seen.insert(index) => {
                return Err(place.key(name).fault(format_args!("duplicate field")).into_error());
            }
            Some(index) => Target::Field(&mut *value, index),
            None => Target::Entry(unknown.get_or_insert_default(), name),
        };
        let reader = &mut Reader { target, place: place.key(name) };
        if let Some(header) = &table.flags.header {
            // Other controllers and releases write the status, and a watch must outlive what they put there.
            // The server itself vouches for the metadata.
            reader.place.lenient = name == "status" || (place.lenient && name != METADATA);
            if let Some(index) = index.and_then(|index| index.checked_sub(table.presence.len())) {
                (reader.target, reader.place.lenient) = (Target::Constant(header.accepted(index, place.mode)), false);
            }
        }
        if let Some(rest) = source.next_value_seed(reader)?
            && let Some(index) = index
        {
            unknown.get_or_insert_default().insert(name.to_owned(), keep(value, index, *rest));
        }
    }
    seen.finish(value, table, &place).map_err(Fault::into_error)?;
    Ok(unknown.and_then(|unknown| keep_unknown(value, unknown, &place)))
}

fn keep_unknown(value: &mut dyn Struct, mut unknown: Map<String, Value>, place: &Place<'_>) -> Rest {
    // To `convert`, a null is a derived type's `None`. Kept, it would reach the server as an unknown field.
    if place.mode == Mode::Converting && value.parts().0.flags.preserves_unknown == Preserved::Nowhere {
        unknown.retain(|_, json| !json.is_null());
        if unknown.is_empty() {
            return None;
        }
    }
    match value.unknown_fields_mut() {
        Some(fields) => fields.extend(unknown),
        None => return Leftover::MetadataExtras(extras_of(value, unknown, place)).into(),
    }
    None
}
