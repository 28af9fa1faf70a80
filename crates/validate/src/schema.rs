//! A version's OpenAPI schema in the form that the checks read.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use crate::cel::Program;
use crate::formats::Format;
use crate::go::regex::Pattern;
use crate::openapi::Bounds;
use crate::path::Path;
use crate::rules::Rule;

/// A CRD from which no [`Validator`](crate::Validator) can be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaError(pub(crate) String);

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SchemaError {}

/// A pattern or a CEL expression of a schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constraint<'a> {
    /// Its text.
    pub source: &'a str,
    /// Why it doesn't compile, in which case what it applies to is reported as not checked.
    pub error: Option<&'a str>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Type {
    #[default]
    Any,
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
    IntOrString,
}

#[derive(Default)]
pub(crate) enum ListType {
    #[default]
    Atomic,
    Set,
    Map(Vec<String>),
}

/// `additionalProperties`.
#[derive(Default)]
pub(crate) enum Additional {
    #[default]
    Undeclared,
    Allowed,
    Forbidden,
    Schema(Box<Node>),
}

/// The limits of a string's length, a list's items or a map's entries.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub min: Option<u64>,
    pub max: Option<u64>,
}

/// `allOf`, `anyOf`, `oneOf` and `not`.
pub(crate) struct Junctors {
    pub all_of: Vec<Node>,
    pub any_of: Vec<Node>,
    pub one_of: Vec<Node>,
    pub not: Option<Box<Node>>,
}

#[derive(Default)]
pub(crate) struct Node {
    pub ty: Type,
    pub nullable: bool,
    pub default: Option<Value>,
    pub allowed: Vec<Value>,
    pub bounds: Bounds,
    pub length: Size,
    pub pattern: Option<Arc<Pattern>>,
    pub format: Option<Format>,
    pub items: Option<Box<Node>>,
    pub item_count: Size,
    pub list_type: ListType,
    pub properties: BTreeMap<String, Node>,
    pub additional: Additional,
    pub required: Vec<String>,
    pub property_count: Size,
    /// The properties that have a default.
    pub defaulted: Vec<String>,
    pub preserves_unknown: bool,
    /// The root, or an embedded resource: it has `apiVersion`, `kind` and `metadata`.
    pub is_resource: bool,
    pub junctors: Option<Box<Junctors>>,
    pub rules: Vec<Rule>,
    pub contains: Contains,
}

/// What a node or any below it has, so that a walk can pass over the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contains {
    pub rules: bool,
    pub unique_lists: bool,
    pub resources: bool,
}

impl Node {
    /// The schema of a map's values.
    pub fn values(&self) -> Option<&Node> {
        match &self.additional {
            Additional::Schema(node) => Some(node),
            _ => None,
        }
    }

    pub fn child(&self, key: &str) -> Option<&Node> {
        self.properties.get(key).or_else(|| self.values())
    }

    /// Like `child`, with the path that tells a field from a map's key.
    pub fn child_at<'p>(&self, path: &'p Path, key: &'p str) -> Option<(&Node, Path<'p>)> {
        match self.properties.get(key) {
            Some(property) => Some((property, path.field(key))),
            None => Some((self.values()?, path.key(key))),
        }
    }

    fn summary(&self) -> Contains {
        let parts = || self.properties.values().chain(self.values()).chain(self.items.as_deref());
        Contains {
            rules: !self.rules.is_empty() || parts().any(|part| part.contains.rules),
            unique_lists: !matches!(self.list_type, ListType::Atomic) || parts().any(|part| part.contains.unique_lists),
            resources: self.is_resource || parts().any(|part| part.contains.resources),
        }
    }
}

/// Builds nodes. Schemas repeat their patterns and rules, so each text is kept once, and is
/// compiled when an object first needs it.
#[derive(Default)]
pub(crate) struct Compiler {
    patterns: HashMap<String, Arc<Pattern>>,
    programs: HashMap<String, Arc<Program>>,
}

impl Compiler {
    pub fn node(&mut self, schema: &Value) -> Box<Node> {
        let mut node = self.own_keywords(schema);
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let property = self.node(property);
            if property.default.is_some() {
                node.defaulted.push(name.clone());
            }
            node.properties.insert(name.clone(), *property);
        }
        node.additional = match &schema["additionalProperties"] {
            Value::Bool(true) => Additional::Allowed,
            Value::Bool(false) => Additional::Forbidden,
            values @ Value::Object(_) => Additional::Schema(self.node(values)),
            _ => Additional::Undeclared,
        };
        node.items = schema.get("items").map(|items| self.node(items));
        node.junctors = self.junctors(schema);
        node.rules =
            list(&schema["x-kubernetes-validations"]).iter().filter_map(|rule| Rule::new(rule, &node, self)).collect();
        node.contains = node.summary();
        node
    }

    fn own_keywords(&mut self, schema: &Value) -> Box<Node> {
        let size = |min: &str, max: &str| Size { min: count(&schema[min]), max: count(&schema[max]) };
        let ty = type_of(schema);
        Box::new(Node {
            ty,
            nullable: schema["nullable"] == true,
            default: schema.get("default").filter(|default| !default.is_null()).cloned(),
            allowed: list(&schema["enum"]).to_vec(),
            bounds: Bounds::new(schema),
            length: size("minLength", "maxLength"),
            pattern: schema["pattern"].as_str().map(|source| self.pattern(source)),
            format: schema["format"].as_str().and_then(Format::named),
            item_count: size("minItems", "maxItems"),
            list_type: match schema["x-kubernetes-list-type"].as_str() {
                Some("set") => ListType::Set,
                Some("map") => ListType::Map(strings(&schema["x-kubernetes-list-map-keys"])),
                _ => ListType::Atomic,
            },
            required: strings(&schema["required"]),
            property_count: size("minProperties", "maxProperties"),
            preserves_unknown: schema["x-kubernetes-preserve-unknown-fields"] == true,
            is_resource: schema["x-kubernetes-embedded-resource"] == true,
            ..Node::default()
        })
    }

    fn junctors(&mut self, schema: &Value) -> Option<Box<Junctors>> {
        ["allOf", "anyOf", "oneOf", "not"].iter().find(|key| schema.get(key).is_some())?;
        let mut nodes = |key| list(&schema[key]).iter().map(|part| *self.node(part)).collect();
        Some(Box::new(Junctors {
            all_of: nodes("allOf"),
            any_of: nodes("anyOf"),
            one_of: nodes("oneOf"),
            not: schema.get("not").filter(|not| not.is_object()).map(|not| self.node(not)),
        }))
    }

    fn pattern(&mut self, source: &str) -> Arc<Pattern> {
        let new = || Arc::new(Pattern::new(source));
        self.patterns.entry(source.to_owned()).or_insert_with(new).clone()
    }

    pub fn program(&mut self, source: &str) -> Arc<Program> {
        let new = || Arc::new(Program::new(source));
        self.programs.entry(source.to_owned()).or_insert_with(new).clone()
    }

    pub fn constraints(&self) -> impl Iterator<Item = Constraint<'_>> {
        let patterns = self.patterns.iter().map(|(source, it)| (source, it.regex().err()));
        let programs = self.programs.iter().map(|(source, it)| (source, it.compiled().err()));
        patterns.chain(programs).map(|(source, error)| Constraint { source, error })
    }
}

fn type_of(schema: &Value) -> Type {
    match schema["type"].as_str() {
        _ if schema["x-kubernetes-int-or-string"] == true => Type::IntOrString,
        Some("object") => Type::Object,
        Some("array") => Type::Array,
        Some("string") => Type::String,
        Some("integer") => Type::Integer,
        Some("number") => Type::Number,
        Some("boolean") => Type::Boolean,
        _ => Type::Any,
    }
}

/// Some generators write every number with a fraction.
fn count(value: &Value) -> Option<u64> {
    value.as_f64().map(|count| count as u64)
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn strings(value: &Value) -> Vec<String> {
    list(value).iter().filter_map(Value::as_str).map(str::to_owned).collect()
}
