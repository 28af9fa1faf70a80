//! `Deserialize` for every generated struct.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

use super::fill::{Target, other_target, put_json, put_map};
use super::key::Key;
use super::place::{Fault, Place, Step};
use super::seen::Seen;
use super::{Field, ListSlot, MapSlot, Object, Slot};

/// Reads a value by filling its default in place.
#[inline]
pub fn deserialize<'de, T: Field, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut value = T::default();
    Reader { target: Target::Whole(&mut value), place: Place::ROOT }.deserialize(deserializer)?;
    Ok(value)
}

/// Reads one value of any type. It is passed by reference, to spare a move for each value.
struct Reader<'a> {
    target: Target<'a>,
    place: Place<'a>,
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = ();

    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a JSON value at `{}`", self.place)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.target.put_null(&self.place).map_err(Fault::into_error)
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.target.put_bool(value, &self.place).map_err(Fault::into_error)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.target.put_number(Some(value.into()), &self.place).map_err(Fault::into_error)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.target.put_number(Some(value.into()), &self.place).map_err(Fault::into_error)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.target.put_number(Number::from_f64(value), &self.place).map_err(Fault::into_error)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.target.put_text(text, &self.place).map_err(Fault::into_error)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, source: A) -> Result<(), A::Error> {
        self.place.check_depth().map_err(Fault::into_error)?;
        match &mut self.target.open() {
            Slot::List(list) => read_list(*list, &self.place, source),
            slot => {
                let mut items: Vec<Value> = Vec::new();
                read_list(&mut items, &self.place, source)?;
                put_json(slot, Value::Array(items), &self.place).map_err(Fault::into_error)
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, source: A) -> Result<(), A::Error> {
        self.place.check_depth().map_err(Fault::into_error)?;
        match &mut self.target.open() {
            Slot::Object(object) => read_object(*object, self.place, source),
            Slot::Map(map) => read_map(*map, &self.place, source),
            slot => {
                let mut entries = serde_json::Map::new();
                read_map(&mut entries, &self.place, source)?;
                put_map(slot, entries, &self.place).map_err(Fault::into_error)
            }
        }
    }
}

#[inline(never)]
fn read_list<'de, A: SeqAccess<'de>>(
    list: &mut dyn ListSlot,
    place: &Place<'_>,
    mut source: A,
) -> Result<(), A::Error> {
    for index in 0.. {
        let reader = &mut Reader { target: Target::Item(list), place: place.child(Step::Index(index)) };
        if source.next_element_seed(reader)?.is_none() {
            break;
        }
    }
    Ok(())
}

#[inline(never)]
fn read_map<'de, A: MapAccess<'de>>(map: &mut dyn MapSlot, place: &Place<'_>, mut source: A) -> Result<(), A::Error> {
    let mut key = Key::among(&[]);
    while source.next_key_seed(&mut key)?.is_some() {
        let name = key.name();
        source
            .next_value_seed(&mut Reader { target: Target::Entry(map, name), place: place.child(Step::Key(name)) })?;
    }
    Ok(())
}

fn read_object<'de, A: MapAccess<'de>>(
    object: &mut dyn Object,
    mut place: Place<'_>,
    mut source: A,
) -> Result<(), A::Error> {
    let table = object.parts().0;
    place.lenient |= table.lenient;
    let mut seen = Seen::default();
    let mut key = Key::among(table.members);
    while source.next_key_seed(&mut key)?.is_some() {
        let name = key.name();
        let mut place = place.child(Step::Key(name));
        let target = match key.index() {
            // Filling in place would blend the two values.
            Some(index) if !seen.insert(index) => {
                return Err(place.fault(format_args!("duplicate field")).into_error());
            }
            Some(index) => Target::Member(&mut *object, index),
            None => other_target(object, table, name),
        };
        // Other controllers and releases write the status, and a watch must outlive their omissions.
        place.lenient |= table.identity.is_some() && name == "status";
        source.next_value_seed(&mut Reader { target, place })?;
    }
    seen.finish(object, table, &place).map_err(Fault::into_error)
}
