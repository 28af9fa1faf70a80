//! Builds a JSON value from the YAML parser's events, within a budget.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde_json::{Map, Value};

use crate::key::{Key, KeyReader};
use crate::scalar::{Scalar, is_plain, magnitude};
use crate::{ErrorKind, MAX_VALUES, Scalars, resolve_plain};

/// How much of a file's limits is spent.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub values_made: usize,
    pub values_allowed: usize,
    pub bytes_left: usize,
}

/// What is known of the tags in a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tags {
    Unknown,
    /// One may have been misread, so the text must be respelled and read again.
    Suspected,
    Respelled,
}

pub(crate) struct Builder<'a> {
    pub source: &'a str,
    pub scalars: Scalars,
    pub tags: Tags,
    depth: usize,
    pub budget: Budget,
    /// Why we stopped the parser, whose own errors are only text.
    pub refusal: Option<ErrorKind>,
    /// The words of the source that are numbers in another base, such as `0xFF`, by magnitude.
    prefixed_numbers: OnceCell<BTreeMap<u128, &'a str>>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str, scalars: Scalars, tags: Tags, budget: Budget) -> Self {
        Self { source, scalars, tags, depth: 0, budget, refusal: None, prefixed_numbers: OnceCell::new() }
    }

    fn refuse<E: de::Error>(&mut self, kind: ErrorKind) -> E {
        E::custom(self.refusal.insert(kind))
    }

    pub fn spend<E: de::Error>(&mut self, values: usize, bytes: usize) -> Result<(), E> {
        self.budget.values_made += values;
        if self.budget.values_made > self.budget.values_allowed || bytes > self.budget.bytes_left {
            let is_too_long = self.budget.values_made > MAX_VALUES;
            return Err(self.refuse(if is_too_long { ErrorKind::TooManyValues } else { ErrorKind::TooManyAliases }));
        }
        self.budget.bytes_left -= bytes;
        Ok(())
    }

    /// Past 64 bits, kubectl reads a decimal as a float and any other base as text. The parser hides which it was.
    fn long_integer<E: de::Error>(&self, size: u128, float: f64) -> Result<Value, E> {
        let prefixed = self.prefixed_numbers.get_or_init(|| {
            let words = self.source.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '-');
            let prefixed = words.filter(|word| word.contains(['x', 'o', 'b']));
            prefixed.filter_map(|word| Some((magnitude(word.trim_start_matches(['+', '-']))?, word))).collect()
        });
        prefixed.get(&size).map_or_else(|| json(Scalar::Float(float)), |&word| Ok(word.into()))
    }
}

fn json<E: de::Error>(scalar: Scalar) -> Result<Value, E> {
    scalar.into_json().ok_or_else(|| E::custom("JSON has no `.inf` or `.nan`"))
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.spend(1, 0)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Value, E> {
        self.long_integer(value.unsigned_abs(), value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Value, E> {
        self.long_integer(value, value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        json(Scalar::Float(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.spend(0, text.len())?;
        let resolved = match self.scalars {
            Scalars::Kubectl => resolve_plain(text).filter(|_| is_plain(self.source, text)),
            Scalars::AsWritten => None,
        };
        Ok(resolved.unwrap_or_else(|| text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut entries = Map::new();
        self.depth += 1;
        let looks_for_tag = matches!(self.tags, Tags::Respelled);
        while let Some(key) = source.next_key_seed(KeyReader { builder: &mut *self, looks_for_tag })? {
            let value = source.next_value_seed(&mut *self)?;
            match key {
                Key::Merge => merge(&mut entries, value)?,
                // The last of two equal keys wins, which here would drop a whole object.
                Key::Name(name) if self.depth == 1 && name == "kind" && entries.contains_key("kind") => {
                    return Err(self.refuse(ErrorKind::MissingSeparator));
                }
                Key::Name(name) => drop(entries.insert(name, value)),
            }
        }
        self.depth -= 1;
        Ok(Value::Object(entries))
    }

    /// A value with a local tag. Once they are respelled, only scalars have those.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        if self.tags != Tags::Respelled {
            self.tags = Tags::Suspected;
            return Err(de::Error::custom("a tag must be respelled"));
        }
        let (tag, scalar) = tagged.variant::<String>()?;
        let text: String = scalar.newtype_variant()?;
        self.spend(0, text.len())?;
        json(Scalar::of_tagged(&tag, text).map_err(de::Error::custom)?)
    }
}

/// kubectl applies `<<` where it stands, so it overwrites the keys above it. In a list of maps, the
/// earlier ones win.
fn merge<E: de::Error>(entries: &mut Map<String, Value>, merged: Value) -> Result<(), E> {
    match merged {
        Value::Object(merged) => entries.extend(merged),
        Value::Array(maps) => maps.into_iter().rev().try_for_each(|map| merge(entries, map))?,
        _ => return Err(E::custom("`<<` takes a map or a list of maps")),
    }
    Ok(())
}
