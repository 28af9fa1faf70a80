//! Walks a manifest beside its generated types.

use crds_codegen::{Container, Contents, PathType, RustApi, RustBody, RustField, RustPath, Scalar, Wrapper};
use crds_schema::Step;
use serde_json::{Map, Value};

use super::layout::Node;
use super::scalars::{free_form, string};
use super::{Fault, Role};

pub struct Reader<'a> {
    api: &'a RustApi,
    role: Role,
    path: Vec<Step>,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
}

pub const UNKNOWN_FIELD: &str = "unknown field";

impl<'a> Reader<'a> {
    pub fn new(api: &'a RustApi, role: Role) -> Self {
        Self { api, role, path: Vec::new(), faults: Vec::new(), warnings: Vec::new() }
    }

    pub fn type_at(&self, path: &'a RustPath) -> &'a PathType {
        if self.role == Role::Patch { &path.patch } else { &path.resource }
    }

    fn body(&self, path: &'a RustPath) -> &'a RustBody {
        &self.api.types[&self.type_at(path).shape.expect("it is a struct or an enum")].body
    }

    pub fn structure(&mut self, path: &'a RustPath, json: &Map<String, Value>) -> Node {
        let RustBody::Struct(body) = self.body(path) else { unreachable!("only a struct has fields") };
        let (mut fields, mut unknown) = (Vec::new(), Vec::new());
        for (key, json) in crds_yaml::in_manifest_order(json, matches!(self.path.last(), Some(Step::Index(_)))) {
            let index = body.fields.binary_search_by(|field| field.key.cmp(key));
            self.at(Step::Key(key.clone()), |reader| match index {
                _ if key == "metadata" && reader.path.len() == 1 => {
                    let metadata = (!json.is_null()).then(|| reader.metadata(crds_schema::object_meta(), json));
                    fields.extend(metadata.map(|node| (key.clone(), node)));
                }
                Ok(index) => {
                    let field = &body.fields[index];
                    match reader.field(&reader.api.paths[path.children.start + index], field, json) {
                        Field::Typed(node) => fields.push((field.name.clone(), node)),
                        Field::Untyped => unknown.push((string(key), free_form(json))),
                        Field::Absent => {}
                    }
                }
                Err(_) if path.keeps_unknown => unknown.push((string(key), free_form(json))),
                Err(_) => reader.refuse(UNKNOWN_FIELD),
            });
        }
        for field in body.fields.iter().filter(|field| field.ty.wrapper == Wrapper::Bare) {
            if json.get(&field.key).is_none_or(Value::is_null) {
                self.at(Step::Key(field.key.clone()), |reader| reader.refuse("missing required field"));
            }
        }
        if !unknown.is_empty() {
            fields.push(("unknown_fields".to_owned(), Node::Braces(unknown)));
        }
        Node::Braces(fields)
    }

    fn field(&mut self, path: &'a RustPath, field: &RustField, json: &Value) -> Field {
        if json.is_null() {
            // The server drops any other null.
            return if field.null_setter.is_some() { Field::Typed(free_form(json)) } else { Field::Absent };
        }
        let earlier = self.faults.len();
        let node = self.value(path, &field.ty.containers, field.ty.contents, json);
        // The server ignores the status of a manifest, so many hold one that their type can only keep as JSON.
        let is_in_status = matches!(&self.path[0], Step::Key(key) if key == "status");
        let may_be_untyped = is_in_status && field.ty.wrapper != Wrapper::Bare;
        match &self.faults[earlier..] {
            faults @ [_, ..] if may_be_untyped && faults.iter().all(|fault| fault.message != UNKNOWN_FIELD) => {
                let kept = |Fault { path, message }| Fault {
                    path,
                    message: format!("{message}, so `{}` is written as unchecked JSON", field.name),
                };
                self.warnings.extend(self.faults.drain(earlier..).take(1).map(kept));
                Field::Untyped
            }
            _ => Field::Typed(node),
        }
    }

    fn value(&mut self, path: &'a RustPath, containers: &[Container], contents: Contents, json: &Value) -> Node {
        match (containers, json) {
            ([Container::Nullable, ..], Value::Null) => free_form(json),
            ([Container::Nullable, inner @ ..], _) => self.value(path, inner, contents, json),
            ([Container::List, inner @ ..], Value::Array(items)) => {
                self.list(items, |reader, item| reader.value(path, inner, contents, item))
            }
            ([Container::List, ..], _) => self.mismatch("a list", json),
            ([Container::Map, inner @ ..], Value::Object(entries)) => {
                let is_nullable = inner.first() == Some(&Container::Nullable);
                let entries = crds_yaml::in_manifest_order(entries, false).into_iter();
                let entries = entries.filter(|(_, json)| is_nullable || !json.is_null()).map(|(key, json)| {
                    (string(key), self.at(Step::Key(key.clone()), |reader| reader.value(path, inner, contents, json)))
                });
                Node::Braces(entries.collect())
            }
            ([Container::Map, ..], _) => self.mismatch("an object", json),
            ([], _) => match contents {
                Contents::Scalar(scalar) => self.scalar(path, scalar, json),
                Contents::Shape(_) => self.generated(path, json),
                Contents::Replaced(_) => unreachable!("no type is replaced"),
            },
        }
    }

    fn generated(&mut self, path: &'a RustPath, json: &Value) -> Node {
        match (self.body(path), json) {
            (RustBody::Struct(_), Value::Object(fields)) => self.structure(path, fields),
            (RustBody::Struct(_), _) => self.mismatch("an object", json),
            (RustBody::Enum(variants), _) if variants.iter().any(|variant| variant.value == *json) => free_form(json),
            (RustBody::Enum(_), Value::String(text)) => {
                let message = "the CRD does not list this value".to_owned();
                self.warnings.push(Fault { path: self.path.clone(), message });
                Node::Code(format!("{}.into()", string(text)))
            }
            (RustBody::Enum(_), _) => self.mismatch("a string", json),
        }
    }

    fn scalar(&mut self, path: &RustPath, scalar: Scalar, json: &Value) -> Node {
        let (fits, expected) = match scalar {
            Scalar::Json => return free_form(json),
            Scalar::IntOrString if path.is_quantity && json.is_number() && !json.is_i64() => {
                return Node::Text(json.to_string());
            }
            Scalar::F64 if json.is_u64() && !json.is_i64() => return Node::Code(format!("{json}.0")),
            Scalar::Bool => (json.is_boolean(), "a boolean"),
            Scalar::I32 => (json.as_i64().is_some_and(|it| i32::try_from(it).is_ok()), "an integer of 32 bits"),
            Scalar::I64 => (json.is_i64(), "an integer of 64 bits"),
            Scalar::F64 => (json.is_number(), "a number"),
            Scalar::String | Scalar::DateTime => (json.is_string(), "a string"),
            Scalar::IntOrString => (json.is_string() || json.is_i64(), "an integer or a string"),
            Scalar::JsonMap => (json.is_object(), "an object"),
        };
        for (key, _) in json.as_object().filter(|_| fits && !path.keeps_unknown).into_iter().flatten() {
            self.at(Step::Key(key.clone()), |reader| reader.refuse(UNKNOWN_FIELD));
        }
        if fits { free_form(json) } else { self.mismatch(expected, json) }
    }

    pub(super) fn list(&mut self, items: &[Value], mut read: impl FnMut(&mut Self, &Value) -> Node) -> Node {
        let items = items.iter().enumerate();
        Node::List(items.map(|(index, item)| self.at(Step::Index(index), |reader| read(reader, item))).collect())
    }

    pub(super) fn at<T>(&mut self, step: Step, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = read(self);
        self.path.pop();
        result
    }

    pub(super) fn refuse(&mut self, message: impl Into<String>) {
        self.faults.push(Fault { path: self.path.clone(), message: message.into() });
    }

    /// What it gives is never printed, since there is now a fault.
    pub(super) fn mismatch(&mut self, expected: &str, json: &Value) -> Node {
        let found = match json {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "a string",
            Value::Array(_) => "a list",
            Value::Object(_) => "an object",
        };
        self.refuse(format!("expected {expected}, found {found}"));
        Node::Code(String::new())
    }
}

/// Where the value of a known key goes.
enum Field {
    Typed(Node),
    /// Into `unknown_fields`.
    Untyped,
    Absent,
}
