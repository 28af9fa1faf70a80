//! How a rule sees the object: each value has the type that its schema gives it.

use std::sync::LazyLock;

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

/// Stands for the schema of a list or an object that is read as plain JSON.
static NO_SCHEMA: LazyLock<Node> = LazyLock::new(Node::default);

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub fields: &'a Map<String, Json>,
    node: &'a Node,
}

impl<'a> Object<'a> {
    pub fn schema_of(self, key: &str) -> Option<&'a Node> {
        declared::schema_of(self.node, key)
    }

    pub fn has_schema(self) -> bool {
        self.node.ty == Type::Object
    }

    fn has_properties(self) -> bool {
        self.has_schema() && self.node.values().is_none()
    }

    pub fn select(self, field: &Field) -> Option<Outcome<Value<'a>>> {
        let key = if self.has_properties() { &field.property } else { &field.key };
        match self.fields.get(&**key)? {
            Json::String(text) if field.is_text => Some(Ok(Value::String(Text::Borrowed(text)))),
            json => self.read(key, json),
        }
    }

    pub fn index(self, key: &str) -> Option<Outcome<Value<'a>>> {
        if self.has_properties() && key.contains("__") { self.get(&declared::unescape(key)) } else { self.get(key) }
    }

    pub fn get(self, key: &str) -> Option<Outcome<Value<'a>>> {
        self.read(key, self.fields.get(key)?)
    }

    /// A property that is null counts as absent. A map's value doesn't.
    fn read(self, key: &str, json: &'a Json) -> Option<Outcome<Value<'a>>> {
        match json {
            Json::Null if self.has_properties() => None,
            _ if self.has_schema() => Some(typed(json, self.schema_of(key)?)),
            _ => Some(Ok(plain(json))),
        }
    }
}

pub(super) fn item<'a>(json: &'a Json, list: &'a Node) -> Outcome<Value<'a>> {
    list.items.as_ref().map_or_else(|| Ok(plain(json)), |node| typed(json, node))
}

/// A list or an object, read as plain JSON: without escaped names, formats or list types.
pub(super) fn without_schema<'a>(value: &Value<'a>) -> Value<'a> {
    match value {
        Value::Object(object) => Value::Object(Object { node: &NO_SCHEMA, ..*object }),
        Value::List(List::Data(items, _)) => Value::List(List::Data(items, &NO_SCHEMA)),
        other => other.clone(),
    }
}

fn plain(json: &Json) -> Value<'_> {
    match json {
        Json::Null => Value::Null,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => {
            number.as_i64().map(Value::Int).or(number.as_f64().map(Value::Double)).unwrap_or(Value::Null)
        }
        Json::String(text) => Value::String(Text::Borrowed(text)),
        Json::Array(items) => Value::List(List::Data(items, &NO_SCHEMA)),
        Json::Object(fields) => Value::Object(Object { fields, node: &NO_SCHEMA }),
    }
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
