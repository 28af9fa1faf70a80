//! Any JSON value as one flat string of tokens, which is far smaller and quicker to build than a `Value`.
//!
//! The macro embeds definitions in this form, and `Compact` keeps `managedFields` in it.

use std::cell::Cell;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::{Number, Value};

/// Twice what serde_json reads, and far less than a 2 MB stack holds.
const MAX_DEPTH: u16 = 256;

const LIST: u8 = b'[';
const MAP: u8 = b'{';
const END: u8 = b'}';
/// The next two are followed by a length and that much text.
const TEXT: u8 = b'"';
/// A number, a boolean or null, as JSON.
const OTHER: u8 = b'=';

/// A length is digits of six bits, the lowest first, so that each is ASCII. The last lacks this bit.
const MORE_DIGITS: u8 = 0x40;

/// Appends the tokens of the value that it is given.
#[derive(Default)]
pub struct Packer {
    tokens: String,
    depth: u16,
}

impl Packer {
    /// The tokens of a value. Unlike its JSON text they need no escaping, which an unoptimized macro is slow at.
    pub fn pack(value: &Value) -> String {
        let mut packer = Self::default();
        packer.value(value);
        packer.tokens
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
                    self.value(entry);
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
    pub fn tokens(&self) -> Option<&str> {
        (!self.tokens.is_empty()).then_some(&self.tokens)
    }

    #[inline]
    fn token(&mut self, token: u8) {
        self.tokens.push(char::from(token & 0x7f));
    }

    #[inline]
    fn text(&mut self, text: &str) {
        let mut length = text.len();
        while length >= usize::from(MORE_DIGITS) {
            self.token(length as u8 | MORE_DIGITS);
            length >>= 6;
        }
        self.token(length as u8);
        self.tokens.push_str(text);
    }

    fn other<E>(&mut self, value: impl Into<Value>) -> Result<(), E> {
        self.value(&value.into());
        Ok(())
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
        if let Ok(number) = unpack(&self.tokens[start..], serde_json::value::Serializer).and_then(Number::deserialize) {
            self.tokens.truncate(start);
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

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.other(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.other(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.other(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.other(value)
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.string(text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<(), A::Error> {
        // Room for the `managedFields` of most objects.
        self.tokens.reserve(if self.depth == 0 { 1000 } else { 0 });
        self.begin(LIST)?;
        while source.next_element_seed(&mut *self)?.is_some() {}
        self.end()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<(), A::Error> {
        let start = self.tokens.len();
        self.begin(MAP)?;
        while source.next_key_seed(KeyPacker(self))?.is_some() {
            source.next_value_seed(&mut *self)?;
        }
        self.end()?;
        if let [MAP, TEXT, _length, b'$', ..] = self.tokens.as_bytes()[start..] {
            self.unwrap_number(start);
        }
        Ok(())
    }
}

/// Takes only text.
struct KeyPacker<'a>(&'a mut Packer);

impl<'de> DeserializeSeed<'de> for KeyPacker<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyPacker<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string as a key")
    }

    #[inline]
    fn visit_str<E: Error>(self, key: &str) -> Result<(), E> {
        self.0.visit_str(key)
    }
}

/// The tokens that are not written yet.
struct Unpacker<'a>(Cell<&'a str>);

impl<'a> Unpacker<'a> {
    #[inline]
    fn take(&self, length: usize) -> &'a str {
        let (taken, rest) = self.0.get().split_at(length);
        self.0.set(rest);
        taken
    }

    #[inline]
    fn token(&self) -> u8 {
        self.take(1).as_bytes()[0]
    }

    #[inline]
    fn text(&self) -> &'a str {
        let (mut length, mut shift) = (0, 0);
        loop {
            let digit = self.token();
            length |= usize::from(digit & !MORE_DIGITS) << shift;
            if digit & MORE_DIGITS == 0 {
                return self.take(length);
            }
            shift += 6;
        }
    }

    #[inline]
    fn value(&self) -> Packed<'_, 'a> {
        Packed { start: self.0.get(), rest: self }
    }

    /// Whether the list or map at hand goes on. Its end is used up.
    #[inline]
    fn has_more(&self) -> bool {
        self.0.get().as_bytes()[0] != END || self.token() != END
    }
}

/// One value among the tokens. A serializer may go over it twice, so it knows where it begins.
struct Packed<'b, 'a> {
    start: &'a str,
    rest: &'b Unpacker<'a>,
}

/// Writes the value that these tokens stand for.
pub fn unpack<S: Serializer>(tokens: &str, serializer: S) -> Result<S::Ok, S::Error> {
    Unpacker(Cell::new(tokens)).value().serialize(serializer)
}

impl Serialize for Packed<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tokens = self.rest;
        tokens.0.set(self.start);
        match tokens.token() {
            MAP => {
                let mut map = serializer.serialize_map(None)?;
                while tokens.has_more() {
                    tokens.token();
                    map.serialize_key(tokens.text())?;
                    map.serialize_value(&tokens.value())?;
                }
                map.end()
            }
            LIST => {
                let mut list = serializer.serialize_seq(None)?;
                while tokens.has_more() {
                    list.serialize_element(&tokens.value())?;
                }
                list.end()
            }
            TEXT => serializer.serialize_str(tokens.text()),
            _ => tokens.text().parse::<Value>().map_err(ser::Error::custom)?.serialize(serializer),
        }
    }
}
