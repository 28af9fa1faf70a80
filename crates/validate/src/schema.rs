//! A version's OpenAPI schema in the form that the checks read.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use crds_schema::{Additional, Bounds, Junctors, ListType, Schema, Size, Type};
use serde_json::Value;

use crate::built_in::NarrowType;
use crate::formats::Format;
use crate::go::regex::Pattern;
use crate::openapi::NumberRange;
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

/// One node of the model, with its texts compiled and nothing borrowed.
#[derive(Default)]
pub(crate) struct Node {
    pub ty: Type,
    pub nullable: bool,
    pub default: Option<Value>,
    pub allowed: Vec<Value>,
    pub bounds: Bounds,
    pub number_range: Option<NumberRange>,
    pub length: Size,
    pub pattern: Option<Arc<Pattern>>,
    pub format: Option<Format>,
    /// What the format means in a built-in kind.
    pub narrow_type: Option<NarrowType>,
    pub items: Option<Box<Node>>,
    pub item_count: Size,
    pub list_type: ListType,
    pub properties: BTreeMap<String, Node>,
    pub additional: Additional<Node>,
    pub required: Vec<String>,
    pub property_count: Size,
    /// The properties that have a default.
    pub defaulted: Vec<String>,
    pub preserves_unknown: bool,
    /// The root, or an embedded resource: it has `apiVersion`, `kind` and `metadata`.
    pub is_resource: bool,
    pub is_pod_template: bool,
    pub junctors: Option<Box<Junctors<Node>>>,
    pub rules: Vec<Rule>,
    pub contains: Contains,
}

/// What a node or any below it has, so that a walk can skip the rest.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contains {
    pub rules: bool,
    pub unique_lists: bool,
    pub resources: bool,
}

impl Node {
    /// The schema of a map's values.
    pub fn values(&self) -> Option<&Node> {
        self.additional.schema()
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

/// Builds nodes. Schemas repeat their patterns, so each is kept once, and is
/// compiled when an object first needs it.
#[derive(Default)]
pub(crate) struct Compiler {
    patterns: HashMap<String, Arc<Pattern>>,
}

impl Compiler {
    pub fn node(&mut self, schema: &Schema) -> Box<Node> {
        let mut node = self.own_keywords(schema);
        for property in &schema.properties {
            if property.schema.default.is_some() {
                node.defaulted.push(property.key.to_owned());
            }
            node.properties.insert(property.key.to_owned(), *self.node(&property.schema));
        }
        node.additional = schema.additional.map(|values| self.node(values));
        node.items = schema.items.as_deref().map(|items| self.node(items));
        node.junctors = self.junctors(schema);
        node.rules = schema.rules().filter_map(|rule| Rule::new(rule, &node)).collect();
        node.contains = node.summary();
        node
    }

    fn own_keywords(&mut self, schema: &Schema) -> Box<Node> {
        Box::new(Node {
            ty: schema.ty,
            nullable: schema.nullable,
            default: schema.default.cloned(),
            allowed: schema.choices.to_vec(),
            bounds: schema.bounds(),
            number_range: NumberRange::of(schema),
            length: schema.length(),
            pattern: schema.pattern().map(|source| self.pattern(source)),
            format: Format::named(schema.format),
            narrow_type: NarrowType::of(schema.format),
            item_count: schema.item_count(),
            list_type: schema.list_type.clone(),
            required: schema.required().into_iter().map(str::to_owned).collect(),
            property_count: schema.property_count(),
            preserves_unknown: schema.preserves_unknown,
            is_resource: schema.embedded,
            is_pod_template: schema.named_type().is_some_and(|it| it.name == "io.k8s.api.core.v1.PodTemplateSpec"),
            ..Node::default()
        })
    }

    fn junctors(&mut self, schema: &Schema) -> Option<Box<Junctors<Node>>> {
        Some(Box::new(schema.junctors()?.map(|part| *self.node(part))))
    }

    fn pattern(&mut self, source: &str) -> Arc<Pattern> {
        let new = || Arc::new(Pattern::new(source));
        self.patterns.entry(source.to_owned()).or_insert_with(new).clone()
    }

    pub fn patterns(&self) -> impl Iterator<Item = Constraint<'_>> {
        self.patterns.iter().map(|(source, it)| Constraint { source, error: it.regex().err() })
    }
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
