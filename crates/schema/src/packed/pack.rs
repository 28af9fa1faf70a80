use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

use super::{APART, END, LIST, MAP, MAX_DEPTH, MORE_DIGITS, OTHER, TEXT, Tokens};

/// Appends the tokens of the value that it is given.
#[derive(Default)]
pub struct Packer {
    main: String,
    apart: String,
    key_to_set_apart: Option<&'static str>,
    depth: u16,
}

impl Packer {
    /// One that puts each value with this key into [`Tokens::apart`].
    pub fn setting_apart(key: &'static str) -> Self {
        Self { key_to_set_apart: Some(key), ..Self::default() }
    }

    /// Readies it for a value that lies this deep in a document, so that the limit on nesting is the document's.
    pub fn at_depth(&mut self, depth: u16) -> &mut Self {
        self.depth = depth;
        // Room for the `managedFields` of most objects.
        self.main.reserve(1000);
        self.apart.reserve(100);
        self
    }

    /// The tokens of a value. Unlike its JSON text they need no escaping, which an unoptimized macro is slow at.
    pub fn pack(&mut self, value: &Value) -> Tokens<'_> {
        self.value(value);
        Tokens { main: &self.main, apart: &self.apart }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::String(text) => return self.string(text),
            Value::Array(items) => {
                self.token(LIST);
                for item in items {
                    self.value(item);
                }
            }
            Value::Object(entries) => {
                self.token(MAP);
                for (key, entry) in entries {
                    self.string(key);
                    let start = self.main.len();
                    self.value(entry);
                    if self.is_set_apart(key) {
                        self.set_apart(start);
                    }
                }
            }
            _ => {
                self.token(OTHER);
                return self.text(&value.to_string());
            }
        }
        self.token(END);
    }

    #[inline]
    fn string(&mut self, text: &str) {
        self.token(TEXT);
        self.text(text);
    }

    /// `None` if it was given no value.
    pub fn tokens(&self) -> Option<Tokens<'_>> {
        (!self.main.is_empty()).then_some(Tokens { main: &self.main, apart: &self.apart })
    }

    #[inline]
    fn is_set_apart(&self, key: &str) -> bool {
        matches!(self.key_to_set_apart, Some(apart) if apart == key)
    }

    /// Moves the last value, which begins at `start`.
    fn set_apart(&mut self, start: usize) {
        let offset = self.apart.len();
        self.apart.push_str(&self.main[start..]);
        self.main.truncate(start);
        self.token(APART);
        self.length(offset);
    }

    #[inline]
    fn token(&mut self, token: u8) {
        self.main.push(char::from(token & 0x7f));
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.length(text.len());
        self.main.push_str(text);
    }

    #[inline]
    fn length(&mut self, mut length: usize) {
        while length >= usize::from(MORE_DIGITS) {
            self.token(length as u8 | MORE_DIGITS);
            length >>= 6;
        }
        self.token(length as u8);
    }

    fn other<E>(&mut self, value: impl Into<Value>) -> Result<(), E> {
        self.value(&value.into());
        Ok(())
    }

    fn number<E: Error>(&mut self, number: Option<Number>) -> Result<(), E> {
        self.other(number.ok_or_else(|| E::custom("JSON has no such number"))?)
    }

    #[inline]
    fn begin<E: Error>(&mut self, token: u8) -> Result<(), E> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(E::custom(format_args!("nested deeper than the limit of {MAX_DEPTH} levels")));
        }
        self.token(token);
        Ok(())
    }

    #[inline]
    fn end<E>(&mut self) -> Result<(), E> {
        self.depth -= 1;
        self.token(END);
        Ok(())
    }

    /// Where any crate turns on `arbitrary_precision`, serde_json hands a float over as a map with a key of its own.
    #[cold]
    fn unwrap_number(&mut self, start: usize) {
        let map = Tokens { main: &self.main[start..], apart: &self.apart };
        if let Ok(number) = serde_json::to_value(map).and_then(Number::deserialize) {
            self.main.truncate(start);
            self.value(&Value::Number(number));
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Packer {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Packer {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.other(())
    }

    fn visit_none<E>(self) -> Result<(), E> {
        self.other(())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.other(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.other(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.other(value)
    }

    fn visit_i128<E: Error>(self, value: i128) -> Result<(), E> {
        self.number(Number::from_i128(value).or_else(|| Number::from_f64(value as f64)))
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<(), E> {
        self.number(Number::from_u128(value).or_else(|| Number::from_f64(value as f64)))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.number(Number::from_f64(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.string(text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<(), A::Error> {
        self.begin(LIST)?;
        while source.next_element_seed(&mut *self)?.is_some() {}
        self.end()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<(), A::Error> {
        let start = self.main.len();
        self.begin(MAP)?;
        while let Some(is_set_apart) = source.next_key_seed(KeyPacker(self))? {
            let value_start = self.main.len();
            source.next_value_seed(&mut *self)?;
            if is_set_apart {
                self.set_apart(value_start);
            }
        }
        self.end()?;
        if let [MAP, TEXT, _length, b'$', ..] = self.main.as_bytes()[start..] {
            self.unwrap_number(start);
        }
        Ok(())
    }
}

/// Takes only text, and tells whether the value after it is set apart.
struct KeyPacker<'a>(&'a mut Packer);

impl<'de> DeserializeSeed<'de> for KeyPacker<'_> {
    type Value = bool;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyPacker<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string as a key")
    }

    #[inline]
    fn visit_str<E: Error>(self, key: &str) -> Result<bool, E> {
        self.0.string(key);
        Ok(self.0.is_set_apart(key))
    }
}
