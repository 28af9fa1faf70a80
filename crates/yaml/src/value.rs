//! Builds a JSON value from the YAML parser's events, within a budget.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde_json::{Map, Value};

use crate::scalar::{is_plain, number};
use crate::{ErrorKind, Scalars, resolve_plain};

/// What is left of the limits on alias expansion.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub values: usize,
    pub bytes: usize,
}

pub(crate) struct Builder<'a> {
    source: &'a str,
    scalars: Scalars,
    depth: usize,
    pub budget: Budget,
    /// Why we stopped the parser, whose own errors are only text.
    pub refusal: Option<ErrorKind>,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str, scalars: Scalars, budget: Budget) -> Self {
        Self { source, scalars, depth: 0, budget, refusal: None }
    }

    fn refuse<E: de::Error>(&mut self, kind: ErrorKind) -> E {
        E::custom(self.refusal.insert(kind))
    }

    fn spend<E: de::Error>(&mut self, values: usize, bytes: usize) -> Result<(), E> {
        if values > self.budget.values || bytes > self.budget.bytes {
            return Err(self.refuse(ErrorKind::TooManyAliases));
        }
        self.budget.values -= values;
        self.budget.bytes -= bytes;
        Ok(())
    }

    fn resolve(&self, scalar: &str) -> Option<Value> {
        match self.scalars {
            Scalars::Kubectl => resolve_plain(scalar).filter(|_| is_plain(self.source, scalar)),
            Scalars::AsWritten => None,
        }
    }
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
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        number(value).ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.spend(0, text.len())?;
        Ok(self.resolve(text).unwrap_or_else(|| text.into()))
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
        while let Some(key) = source.next_key_seed(KeyReader(&mut *self))? {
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

    /// A value with a `!tag`, which kubectl ignores.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Value, A::Error> {
        tagged.variant::<de::IgnoredAny>()?.1.newtype_variant_seed(self)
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

enum Key {
    Name(String),
    Merge,
}

struct KeyReader<'b, 'a>(&'b mut Builder<'a>);

impl<'de> DeserializeSeed<'de> for KeyReader<'_, '_> {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for KeyReader<'_, '_> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key that is text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Key, E> {
        self.0.spend(0, text.len())?;
        if text == "<<" && is_plain(self.0.source, text) {
            return Ok(Key::Merge);
        }
        match self.0.resolve(text) {
            Some(Value::Null) => Err(E::invalid_type(de::Unexpected::Other("null"), &self)),
            Some(resolved) => Ok(Key::Name(resolved.to_string())),
            None => Ok(Key::Name(text.to_owned())),
        }
    }
}
