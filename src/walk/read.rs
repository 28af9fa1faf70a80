//! `Deserialize` for every generated struct.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

use super::fill::{Seen, Target, other_target, put_json, put_map};
use super::place::{Fault, Place, Step};
use super::{Field, ListSlot, MapSlot, Member, Object, Slot};

/// Reads a value by filling its default in place.
#[inline]
pub fn deserialize<'de, T: Field, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut value = T::default();
    Reader { target: Target::Slot(value.open()), place: &Place::ROOT }.deserialize(deserializer)?;
    Ok(value)
}

/// Reads one value of any type.
struct Reader<'a> {
    target: Target<'a>,
    place: &'a Place<'a>,
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a JSON value at `{}`", self.place)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.target.put_null(self.place).map_err(Fault::into_error)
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
        self.target.put_bool(value, self.place).map_err(Fault::into_error)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.target.put_number(Some(value.into()), self.place).map_err(Fault::into_error)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.target.put_number(Some(value.into()), self.place).map_err(Fault::into_error)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.target.put_number(Number::from_f64(value), self.place).map_err(Fault::into_error)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.target.put_text(text, self.place).map_err(Fault::into_error)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, source: A) -> Result<(), A::Error> {
        self.place.check_depth().map_err(Fault::into_error)?;
        match self.target.open() {
            Slot::List(list) => read_list(list, self.place, source),
            slot => {
                let mut items: Vec<Value> = Vec::new();
                read_list(&mut items, self.place, source)?;
                put_json(slot, Value::Array(items), self.place).map_err(Fault::into_error)
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, source: A) -> Result<(), A::Error> {
        self.place.check_depth().map_err(Fault::into_error)?;
        match self.target.open() {
            Slot::Object(object) => read_object(object, *self.place, source),
            Slot::Map(map) => read_map(map, self.place, source),
            slot => {
                let mut entries = serde_json::Map::new();
                read_map(&mut entries, self.place, source)?;
                put_map(slot, entries, self.place).map_err(Fault::into_error)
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
        let reader = Reader { target: Target::Item(list), place: &place.child(Step::Index(index)) };
        if source.next_element_seed(reader)?.is_none() {
            break;
        }
    }
    Ok(())
}

#[inline(never)]
fn read_map<'de, A: MapAccess<'de>>(map: &mut dyn MapSlot, place: &Place<'_>, mut source: A) -> Result<(), A::Error> {
    while let Some(Key::Other(key)) = source.next_key_seed(KeyReader { members: &[], next: 0 })? {
        source.next_value_seed(Reader { target: Target::Entry(map, &key), place: &place.child(Step::Key(&key)) })?;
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
    let mut next = 0;
    while let Some(key) = source.next_key_seed(KeyReader { members: table.members, next })? {
        let (target, name) = match &key {
            &Key::Member(index) => (Target::Member(&mut *object, index), table.members[index].key),
            Key::Other(key) => (other_target(object, table, key), &**key),
        };
        let mut place = place.child(Step::Key(name));
        if let Key::Member(index) = key {
            // Filling in place would blend the two values.
            if !seen.insert(index) {
                return Err(place.fault(format_args!("duplicate field")).into_error());
            }
            // Other controllers and releases write the status, and a watch must outlive their omissions.
            place.lenient |= table.identity.is_some() && name == "status";
            next = index + 1;
        }
        source.next_value_seed(Reader { target, place: &place })?;
    }
    seen.finish(object, table, &place).map_err(Fault::into_error)
}

enum Key<'de> {
    Member(usize),
    Other(Cow<'de, str>),
}

struct KeyReader {
    members: &'static [Member],
    /// Where to start looking: the server sorts keys as the table does.
    next: usize,
}

impl KeyReader {
    fn find(&self, key: &str) -> Option<usize> {
        let (earlier, later) = self.members.split_at(self.next);
        let position = |members: &[Member]| members.iter().position(|member| member.key == key);
        position(later).map(|index| self.next + index).or_else(|| position(earlier))
    }
}

impl<'de> DeserializeSeed<'de> for KeyReader {
    type Value = Key<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key<'de>, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for KeyReader {
    type Value = Key<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string as a key")
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Key<'de>, E> {
        Ok(self.find(key).map_or(Key::Other(key.into()), Key::Member))
    }

    fn visit_str<E>(self, key: &str) -> Result<Key<'de>, E> {
        Ok(self.find(key).map_or_else(|| Key::Other(key.to_owned().into()), Key::Member))
    }
}
