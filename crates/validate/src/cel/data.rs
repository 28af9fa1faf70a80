//! How a rule sees the object: each value has the type that its schema gives it.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use chrono::{NaiveTime, TimeDelta};
use crds_schema::{Schema, Type};
use serde_json::{Map, Value as Json, json};

use super::expr::Field;
use super::value::{List, Text, Value};
use super::{Failure, Outcome};
use crate::schema::{Compiler, Node};
use crate::violation::describe;
use crate::{formats, go};

/// A time is parsed at each use, for a fixed price.
const MAX_TIME_BYTES: usize = 256;

/// What a rule sees of any resource, whatever the schema declares.
static RESOURCE: LazyLock<Box<Node>> = LazyLock::new(|| {
    let string = json!({"type": "string"});
    let metadata = json!({"type": "object", "properties": {"name": string, "generateName": string}});
    let properties = json!({"apiVersion": string, "kind": string, "metadata": metadata});
    Compiler::default().node(&Schema::new(&json!({"properties": properties})))
});

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub fields: &'a Map<String, Json>,
    node: &'a Node,
}

impl<'a> Object<'a> {
    pub fn schema_of(self, key: &str) -> Option<&'a Node> {
        let own = self.node.child(key);
        if !self.node.is_resource {
            return own;
        }
        let standard = RESOURCE.child(key);
        let has_all_of =
            |own: &Node, standard: &Node| standard.properties.keys().all(|name| own.properties.contains_key(name));
        own.filter(|own| standard.is_none_or(|standard| has_all_of(own, standard))).or(standard)
    }

    pub fn select(self, field: &Field) -> Option<Outcome<Value<'a>>> {
        self.get(if self.node.values().is_some() { &field.key } else { &field.property })
    }

    pub fn index(self, key: &str) -> Option<Outcome<Value<'a>>> {
        let is_plain = self.node.values().is_some() || !key.contains("__");
        if is_plain { self.get(key) } else { self.select(&field(key)) }
    }

    /// A property that is null counts as absent. A map's value doesn't.
    pub fn get(self, key: &str) -> Option<Outcome<Value<'a>>> {
        let json = self.fields.get(key).filter(|it| !it.is_null() || self.node.values().is_some())?;
        Some(typed(json, self.schema_of(key)?))
    }
}

/// Undoes the escapes by which a rule names properties that are no CEL identifiers.
pub(super) fn field(written: &str) -> Field {
    let mut property = String::new();
    let mut rest = written;
    while let Some((before, after)) = rest.split_once("__") {
        let Some((word, after)) = after.split_once("__") else { break };
        property += before;
        property += match word {
            "underscores" => "__",
            "dot" => ".",
            "dash" => "-",
            "slash" => "/",
            keyword => keyword,
        };
        rest = after;
    }
    Field { key: written.into(), property: (property + rest).into() }
}

pub(super) fn item<'a>(json: &'a Json, list: &'a Node) -> Outcome<Value<'a>> {
    list.items.as_ref().map_or(Ok(Value::Untyped(json)), |node| typed(json, node))
}

pub(super) fn typed<'a>(json: &'a Json, node: &'a Node) -> Outcome<Value<'a>> {
    let value = match (json, node.ty) {
        (Json::Object(fields), Type::Object) => Some(Value::Object(Object { fields, node })),
        (Json::String(text), Type::String) => match node.format.filter(|it| it.is_spelled_as_usual) {
            Some(format) if text.len() > MAX_TIME_BYTES && matches!(format.name, "duration" | "date-time") => {
                return Err(Failure::Unsupported(format!("a time of more than {MAX_TIME_BYTES} bytes").into()));
            }
            Some(format) => formatted(text, format.name),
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

fn formatted<'a>(text: &'a str, format: &str) -> Option<Value<'a>> {
    // The format `byte` demands the standard alphabet, yet rules decode with the one for URLs.
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::URL_SAFE,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    Some(match format {
        "duration" => Value::Duration(TimeDelta::nanoseconds(formats::parse_duration(text)?)),
        "date" => Value::Timestamp(go::time::parse_date(text)?.and_time(NaiveTime::MIN).and_utc().into()),
        "date-time" => Value::Timestamp(go::time::parse_rfc3339(text)?),
        "byte" => Value::Bytes(BASE64.decode(text).ok()?.into()),
        _ => Value::String(Text::Borrowed(text)),
    })
}
