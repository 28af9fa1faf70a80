//! A root's `metadata`, which is k8s-openapi's `ObjectMeta`.

use crds_schema::{Schema, Step, Type};
use serde_json::Value;

use super::layout::Node;
use super::scalars::{free_form, string};
use super::typed::{Reader, UNKNOWN_FIELD};

impl Reader<'_> {
    pub(super) fn metadata(&mut self, schema: &Schema, json: &Value) -> Node {
        match (schema.ty, json) {
            (Type::String, Value::String(text)) if schema.is_date_time() => {
                if text.parse::<jiff::Timestamp>().is_err() {
                    self.refuse("expected a time, such as 2026-01-31T12:00:00Z");
                }
                Node::Code(format!("{}.parse::<crds::jiff::Timestamp>().unwrap()", string(text)))
            }
            (Type::String, Value::String(_)) | (Type::Boolean, Value::Bool(_)) | (Type::Any, _) => free_form(json),
            (Type::Integer, _) if json.is_i64() => free_form(json),
            (Type::Array, Value::Array(items)) => {
                let schema = schema.items.as_deref().expect("each list of ObjectMeta has items");
                self.list(items, |reader, item| reader.metadata(schema, item))
            }
            (Type::Object, Value::Object(entries)) => {
                let mut fields = Vec::new();
                for (key, json) in crds_yaml::in_manifest_order(entries, !schema.properties.is_empty()) {
                    let field = match (schema.property(key), schema.additional.schema()) {
                        _ if json.is_null() => continue,
                        (Some(property), _) => Some((crds_codegen::field_name(key).to_string(), &property.schema)),
                        (None, values) => values.map(|values| (string(key), values)),
                    };
                    self.at(Step::Key(key.clone()), |reader| match field {
                        Some((name, schema)) => fields.push((name, reader.metadata(schema, json))),
                        None => reader.refuse(UNKNOWN_FIELD),
                    });
                }
                Node::Braces(fields)
            }
            (Type::Object, _) => self.mismatch("an object", json),
            (Type::Array, _) => self.mismatch("a list", json),
            (Type::Boolean, _) => self.mismatch("a boolean", json),
            (Type::Integer, _) => self.mismatch("an integer", json),
            _ => self.mismatch("a string", json),
        }
    }
}
