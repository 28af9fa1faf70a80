//! `Serialize` for every generated struct.

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{Member, Object, Sink, View, Written};

/// Writes a struct as a map of the fields that are set.
#[inline(never)]
pub fn serialize<S: Serializer>(object: &dyn Object, serializer: S) -> Result<S::Ok, S::Error> {
    let (table, unknown) = object.parts();
    let mut writer = Writer { map: serializer.serialize_map(None)?, members: table.members, error: None };
    if let Some(identity) = &table.identity {
        writer.entry("apiVersion", identity.api_versions[0]);
        writer.entry("kind", identity.kinds[0]);
    }
    if unknown.is_untouched() {
        object.show(&mut writer);
    } else {
        writer.with_unknown_fields(object);
    }
    writer.end()
}

/// Keeps the first error itself, so that generated code need not pass errors on.
struct Writer<M: SerializeMap> {
    map: M,
    members: &'static [Member],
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

    #[cold]
    fn with_unknown_fields(&mut self, object: &dyn Object) {
        let Written { members, others } = Written::of(object);
        for (index, value) in members {
            self.field(index, value);
        }
        for (key, value) in others {
            self.entry(key, &View::Json(value));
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
        self.entry(self.members[index].key, &value);
    }

    fn text(&mut self, index: usize, text: &'a str) {
        self.entry(self.members[index].key, text);
    }

    fn object(&mut self, index: usize, object: &'a dyn Object) {
        self.entry(self.members[index].key, object);
    }
}

impl Serialize for dyn Object + '_ {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}

impl Serialize for View<'_> {
    /// The commonest items of lists and maps don't pay for entering the function that handles all.
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            View::Text(text) => serializer.serialize_str(text),
            View::Object(object) => serialize(object, serializer),
            _ => self.serialize_any(serializer),
        }
    }
}

impl View<'_> {
    #[inline(never)]
    fn serialize_any<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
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
            View::Text(text) => serializer.serialize_str(text),
            View::Word(word) => serializer.serialize_str(word.as_ref()),
            View::IntOrString(value) => value.serialize(serializer),
            // Whole seconds, as k8s-openapi writes them but without its `strftime`.
            View::Time(time) => serializer.collect_str(&format_args!("{:.0}", time.0)),
            View::Json(json) => json.serialize(serializer),
            View::Nullable(value) => value.get().serialize(serializer),
            View::List(list) => {
                let mut items = serializer.serialize_seq(None)?;
                for item in list.items() {
                    items.serialize_element(&item)?;
                }
                items.end()
            }
            View::Map(map) => {
                let mut writer = Writer { map: serializer.serialize_map(None)?, members: &[], error: None };
                map.each(&mut |key, value| writer.entry(key, &value));
                writer.end()
            }
            View::Object(object) => serialize(object, serializer),
            View::Foreign(value) => value.to_json().map_err(S::Error::custom)?.serialize(serializer),
        }
    }
}

/// The integer that a float stands for, in the range where floats hold every integer.
pub(super) fn whole(float: f64) -> Option<i64> {
    const EXACT_RANGE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    (float.fract() == 0.0 && float.abs() < EXACT_RANGE).then_some(float as i64)
}
