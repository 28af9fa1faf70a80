//! The keys of maps, which kubectl resolves like values and then turns back into text.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, VariantAccess, Visitor};

use crate::Scalars;
use crate::scalar::{Scalar, is_plain};
use crate::value::{Builder, Tags};

pub(crate) enum Key {
    Name(String),
    Merge,
}

pub(crate) struct KeyReader<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    pub looks_for_tag: bool,
}

impl<'de> DeserializeSeed<'de> for KeyReader<'_, '_> {
    type Value = Key;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Key, D::Error> {
        // Only as an enum does the parser show both a key's tag and its text.
        if self.looks_for_tag {
            deserializer.deserialize_enum("", &[], self)
        } else {
            deserializer.deserialize_str(self)
        }
    }
}

impl<'de> Visitor<'de> for KeyReader<'_, '_> {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key that is text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Key, E> {
        let builder = self.builder;
        builder.spend(0, text.len())?;
        let resolved = if builder.scalars == Scalars::Kubectl { Scalar::of_plain(text) } else { None };
        if (resolved.is_none() && text != "<<") || !is_plain(builder.source, text) {
            return Ok(Key::Name(text.to_owned()));
        }
        if builder.tags == Tags::Unknown {
            builder.tags = Tags::Suspected;
        }
        resolved.map_or(Ok(Key::Merge), name)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, key: A) -> Result<Key, A::Error> {
        let (tag_or_key, rest) = key.variant_seed(KeyReader { builder: &mut *self.builder, looks_for_tag: false })?;
        match (tag_or_key, rest.newtype_variant::<String>()) {
            (Key::Name(tag), Ok(text)) if tag == "merge" && text == "<<" => Ok(Key::Merge),
            (Key::Name(tag), Ok(text)) => {
                self.builder.spend(0, text.len())?;
                name(Scalar::of_tagged(&tag, text).map_err(de::Error::custom)?)
            }
            (untagged, _) => Ok(untagged),
        }
    }
}

fn name<E: de::Error>(scalar: Scalar) -> Result<Key, E> {
    Ok(Key::Name(match scalar {
        Scalar::Null => return Err(E::custom("a key is null; put it in quotes")),
        Scalar::Boolean(boolean) => boolean.to_string(),
        Scalar::Integer(integer) => integer.to_string(),
        Scalar::Float(float) => float_name(float as f32),
        Scalar::Text(text) => text,
    }))
}

/// Go's `%g` for the nearest float of 32 bits.
fn float_name(float: f32) -> String {
    let scientific = format!("{float:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => float.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => scientific.to_lowercase().replace("inf", ".inf").replace("nan", ".nan"),
    }
}
