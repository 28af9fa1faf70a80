//! How a rule sees the object: each value has the type that its schema gives it.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use chrono::{NaiveTime, TimeDelta};
use crds_schema::Type;
use serde_json::{Map, Value as Json};

use super::declared::{self, TypedFormat};
use super::expr::Field;
use super::value::{List, Text, Value};
use super::{Failure, Outcome};
use crate::schema::Node;
use crate::violation::describe;
use crate::{formats, go};

/// A time is parsed at each use, for a fixed price.
const MAX_TIME_BYTES: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub fields: &'a Map<String, Json>,
    node: &'a Node,
}

impl<'a> Object<'a> {
    pub fn schema_of(self, key: &str) -> Option<&'a Node> {
        declared::schema_of(self.node, key)
    }

    pub fn select(self, field: &Field) -> Option<Outcome<Value<'a>>> {
        self.get(if self.node.values().is_some() { &field.key } else { &field.property })
    }

    pub fn index(self, key: &str) -> Option<Outcome<Value<'a>>> {
        let is_plain = self.node.values().is_some() || !key.contains("__");
        if is_plain { self.get(key) } else { self.get(&declared::unescape(key)) }
    }

    /// A property that is null counts as absent. A map's value doesn't.
    pub fn get(self, key: &str) -> Option<Outcome<Value<'a>>> {
        let json = self.fields.get(key).filter(|it| !it.is_null() || self.node.values().is_some())?;
        Some(typed(json, self.schema_of(key)?))
    }
}

pub(super) fn item<'a>(json: &'a Json, list: &'a Node) -> Outcome<Value<'a>> {
    list.items.as_ref().map_or(Ok(Value::Untyped(json)), |node| typed(json, node))
}

pub(super) fn typed<'a>(json: &'a Json, node: &'a Node) -> Outcome<Value<'a>> {
    let value = match (json, node.ty) {
        (Json::Object(fields), Type::Object) => Some(Value::Object(Object { fields, node })),
        (Json::String(text), Type::String) => match declared::typed_format(node) {
            Some(TypedFormat::Duration | TypedFormat::DateTime) if text.len() > MAX_TIME_BYTES => {
                return Err(Failure::unsupported(format!("a time of more than {MAX_TIME_BYTES} bytes")));
            }
            Some(format) => formatted(text, format),
            None => Some(Value::String(Text::Borrowed(text))),
        },
        (Json::Array(items), Type::Array) => Some(Value::List(List::Data(items, node))),
        (Json::String(text), Type::IntOrString) => Some(Value::String(Text::Borrowed(text))),
        // `1.0` passes as an integer everywhere but here.
        (Json::Number(number), Type::Integer | Type::IntOrString) => number.as_i64().map(Value::Int),
        (Json::Number(number), Type::Number) => number.as_f64().map(Value::Double),
        (Json::Bool(value), Type::Boolean) => Some(Value::Bool(*value)),
        (Json::Null, _) => node.nullable.then_some(Value::Null),
        (_, Type::Any) => Some(Value::Untyped(json)),
        _ => None,
    };
    value.ok_or_else(|| Failure::error(format!("{} cannot be read as its type", describe(json))))
}

fn formatted<'a>(text: &str, format: TypedFormat) -> Option<Value<'a>> {
    // The format `byte` demands the standard alphabet, yet rules decode with the one for URLs.
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::URL_SAFE,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    Some(match format {
        TypedFormat::Duration => Value::Duration(TimeDelta::nanoseconds(formats::parse_duration(text)?)),
        TypedFormat::Date => Value::Timestamp(go::time::parse_date(text)?.and_time(NaiveTime::MIN).and_utc().into()),
        TypedFormat::DateTime => Value::Timestamp(go::time::parse_rfc3339(text)?),
        TypedFormat::Byte => Value::Bytes(BASE64.decode(text).ok()?.into()),
    })
}
