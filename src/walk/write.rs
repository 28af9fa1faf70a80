//! `Serialize` for every generated struct.

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::Value;

use super::{JsonEntries, ListView, Mode, Sink, Struct, View, erase};
use crate::readiness::{PATCH, RESOURCE};

/// Generic, so that generated code is one call.
#[inline]
pub fn serialize_struct<T: Struct, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    serialize_top(erase::shared(value), serializer)
}

/// A root tells [`announced_by`](crate::readiness::announced_by) what it is.
#[inline(never)]
pub(crate) fn serialize_top<S: Serializer>(value: &dyn Struct, serializer: S) -> Result<S::Ok, S::Error> {
    struct Awaiting<'a>(&'static str, &'a dyn Struct);

    impl Serialize for Awaiting<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_newtype_struct(self.0, self.1)
        }
    }

    if Mode::of_caller() == Mode::Pruned {
        return super::pruned::serialize_pruned(value, serializer);
    }
    let flags = value.parts().0.flags;
    let Some(header) = &flags.header else { return serialize(value, serializer) };
    serializer.serialize_newtype_struct(if flags.lenient { PATCH } else { RESOURCE }, &Awaiting(header.awaits, value))
}

/// Writes a struct as a map of the fields that are set.
#[inline(never)]
fn serialize<S: Serializer>(value: &dyn Struct, serializer: S) -> Result<S::Ok, S::Error> {
    let (table, unknown) = value.parts();
    let mut writer = Writer { map: serializer.serialize_map(None)?, keys: table.keys, error: None };
    if let Some(header) = &table.flags.header {
        header.entries().into_iter().for_each(|(key, text)| writer.entry(key, text));
    }
    if unknown.is_untouched() {
        value.show(&mut writer);
    } else {
        each_entry(value, &mut |key, value| writer.entry(key, &value)).map_err(S::Error::custom)?;
    }
    writer.end()
}

/// The long way, for a struct whose JSON is not just its typed fields.
fn each_entry(value: &dyn Struct, write: &mut dyn FnMut(&str, View<'_>)) -> Result<(), String> {
    let entries = JsonEntries::of(value);
    for (key, field) in entries.keyed() {
        match entries.completed(key, field) {
            None => write(key, field),
            Some(Ok(json)) => write(key, View::Json(&json)),
            Some(Err(_)) => {
                return Err(format!(
                    "{key:?} of {} would replace stored entries that its type could not read; to do that, remove \
                     that key from `unknown_fields`",
                    value.parts().0.names().0
                ));
            }
        }
    }
    entries.untyped.iter().for_each(|&(key, value)| write(key, View::Json(value)));
    Ok(())
}

/// Keeps the first error itself, so that generated code need not pass errors on.
struct Writer<M: SerializeMap> {
    map: M,
    keys: &'static [&'static str],
    error: Option<M::Error>,
}

impl<M: SerializeMap> Writer<M> {
    #[inline]
    fn entry<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) {
        if self.error.is_none()
            && let Err(error) = self.map.serialize_key(key).and_then(|()| self.map.serialize_value(value))
        {
            self.error = Some(error);
        }
    }

    #[inline]
    fn end(self) -> Result<M::Ok, M::Error> {
        match self.error {
            None => self.map.end(),
            Some(error) => Err(error),
        }
    }
}

impl<'a, M: SerializeMap> Sink<'a> for Writer<M> {
    fn field(&mut self, index: usize, value: View<'a>) {
        let key = self.keys[index];
        // The commonest values don't pay for entering the function that handles all.
        match value {
            View::TypedText(text) => self.entry(key, text.as_ref()),
            View::List(list) => self.entry(key, list),
            View::Integer(integer) => self.entry(key, &integer),
            _ => self.entry(key, &value),
        }
    }

    fn text(&mut self, index: usize, text: &'a str) {
        self.entry(self.keys[index], text);
    }

    fn structure(&mut self, index: usize, value: &'a dyn Struct) {
        self.entry(self.keys[index], value);
    }
}

impl Serialize for dyn Struct + '_ {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}

impl Serialize for dyn ListView + '_ {
    #[inline(never)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items = serializer.serialize_seq(None)?;
        for index in 0.. {
            // By reference, since a copy of a view that was just written stalls the processor.
            let Some(item) = &self.item(index) else { break };
            items.serialize_element(item)?;
        }
        items.end()
    }
}

impl Serialize for View<'_> {
    /// The commonest items of lists and maps don't pay for entering the function that handles the rest.
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            View::Text(text) => serializer.serialize_str(text),
            View::TypedText(text) => serializer.serialize_str(text.as_ref()),
            View::Struct(value) => serialize(value, serializer),
            _ => self.serialize_rare(serializer),
        }
    }
}

impl View<'_> {
    #[inline(never)]
    fn serialize_rare<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            View::Bool(value) => serializer.serialize_bool(value),
            View::Integer(value) => serializer.serialize_i64(value),
            View::Number(value) => match whole(value) {
                // The server writes `1`, never `1.0`.
                Some(integer) => serializer.serialize_i64(integer),
                None if value.is_finite() => serializer.serialize_f64(value),
                // serde_json would write `null`, which deletes the field.
                None => Err(S::Error::custom("JSON has no NaN or infinity")),
            },
            View::Text(_) | View::TypedText(_) | View::Struct(_) => self.serialize(serializer),
            View::IntOrString(value) => value.serialize(serializer),
            // Whole seconds, as k8s-openapi writes them but without its `strftime`.
            View::Time(time) => serializer.collect_str(&format_args!("{:.0}", time.0)),
            View::Json(json) => json.serialize(serializer),
            View::Nullable(value) => value.get().unwrap_or(View::Json(&Value::Null)).serialize(serializer),
            View::List(list) => list.serialize(serializer),
            View::Map(map) => {
                let mut writer = Writer { map: serializer.serialize_map(None)?, keys: &[], error: None };
                map.each(&mut |key, value| writer.entry(key, &value));
                writer.end()
            }
            View::Packed(tokens) => tokens.serialize(serializer),
            View::Replacement(value) => value.to_json().map_err(S::Error::custom)?.serialize(serializer),
        }
    }
}

/// Below this, floats hold every integer.
pub(crate) const EXACT_INTEGERS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// The integer that a float in that range stands for.
pub(super) fn whole(float: f64) -> Option<i64> {
    (float.fract() == 0.0 && float.abs() < EXACT_INTEGERS).then_some(float as i64)
}
