//! How a rule sees a schema: which fields it can name, and their types.

use std::ptr;
use std::sync::LazyLock;

use crds_schema::{Schema, Type as SchemaType};
use regex::Captures;
use serde_json::json;

use super::types::{self, BOOL, BYTES, DOUBLE, DURATION, DYN, INT, Kind, STRING, TIMESTAMP, Type};
use crate::go::regex::go_regex;
use crate::schema::{Compiler, Node};

const RESERVED_WORDS: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];
const ESCAPES: [(&str, &str); 4] = [("__", "underscores"), (".", "dot"), ("-", "dash"), ("/", "slash")];

/// What a rule sees of any resource, unless the schema declares all of it.
static RESOURCE: LazyLock<Box<Node>> = LazyLock::new(|| {
    let string = json!({"type": "string"});
    let metadata = json!({"type": "object", "properties": {"name": string, "generateName": string}});
    let properties = json!({"apiVersion": string, "kind": string, "metadata": metadata});
    Compiler::default().node(&Schema::new(&json!({"properties": properties})))
});

/// A place in a schema.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'n> {
    pub(super) node: &'n Node,
    /// Tells apart the `metadata` of several resources, which share one node.
    parent: &'n Node,
}

impl PartialEq for Declared<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.node, other.node) && ptr::eq(self.parent, other.parent)
    }
}

impl<'n> Declared<'n> {
    pub fn new(node: &'n Node) -> Self {
        Self { node, parent: node }
    }

    fn child(self, node: &'n Node) -> Self {
        Self { node, parent: self.node }
    }

    pub fn property(self, name: &str) -> Option<Self> {
        Some(self.child(schema_of(self.node, name).filter(|_| self.node.values().is_none())?))
    }

    /// The property that has this name once it is escaped.
    pub(super) fn escaped_property(self, written: &str) -> Option<Self> {
        let name = unescape(written);
        self.property(&name).filter(|_| escape(&name).as_deref() == Some(written))
    }

    /// The property that a rule selects by `written`. A reserved word needs no escape there.
    pub(super) fn selected(self, written: &str) -> Option<Self> {
        if RESERVED_WORDS.contains(&written) { self.property(written) } else { self.escaped_property(written) }
    }

    pub(super) fn property_names(self) -> impl Iterator<Item = &'n str> {
        let standard = RESOURCE.properties.keys().filter(move |_| self.node.is_resource);
        self.node.properties.keys().chain(standard).map(String::as_str)
    }

    /// A list's items, or a map's values.
    pub(super) fn members(self) -> Option<Self> {
        self.node.items.as_deref().or(self.node.values()).map(|node| self.child(node))
    }

    /// Whether a rule sees this in place of what the schema of a resource declares.
    pub(super) fn is_standard(self) -> bool {
        let mut standard = RESOURCE.properties.values().flat_map(|it| it.properties.values().chain([it]));
        standard.any(|node| ptr::eq(node, self.node))
    }

    /// Whether it is such a `metadata.name` or `metadata.generateName`.
    pub(super) fn is_standard_name(self) -> bool {
        ptr::eq(self.parent, &RESOURCE.properties["metadata"])
    }

    pub fn is_typed(self) -> bool {
        self.ty().is_some()
    }

    /// `None` for data without a type, and for lists and maps of it. A rule cannot see those.
    pub(super) fn ty(self) -> Option<Type<'n>> {
        Some(match self.node.ty {
            SchemaType::Any => return None,
            SchemaType::IntOrString => DYN,
            SchemaType::Boolean => BOOL,
            SchemaType::Integer => INT,
            SchemaType::Number => DOUBLE,
            SchemaType::String => match typed_format(self.node) {
                Some(TypedFormat::Byte) => BYTES,
                Some(TypedFormat::Duration) => DURATION,
                Some(TypedFormat::Date | TypedFormat::DateTime) => TIMESTAMP,
                None => STRING,
            },
            SchemaType::Array => types::list(self.members()?.ty()?),
            SchemaType::Object => match self.members() {
                Some(values) => types::map(STRING, values.ty()?),
                None => Type::plain(Kind::Object(self)),
            },
        })
    }
}

/// The formats that make a string another type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypedFormat {
    Byte,
    Duration,
    Date,
    DateTime,
}

pub(super) fn typed_format(node: &Node) -> Option<TypedFormat> {
    match node.format.filter(|format| format.is_spelled_as_usual)?.name {
        "byte" => Some(TypedFormat::Byte),
        "duration" => Some(TypedFormat::Duration),
        "date" => Some(TypedFormat::Date),
        "date-time" => Some(TypedFormat::DateTime),
        _ => None,
    }
}

/// The schema by which a rule reads a key of an object or a map.
#[inline]
pub(crate) fn schema_of<'n>(node: &'n Node, key: &str) -> Option<&'n Node> {
    fn covers(own: &Node, standard: &Node) -> bool {
        let has = |name, standard: &Node| {
            own.properties.get(name).is_some_and(|own: &Node| own.ty == standard.ty && covers(own, standard))
        };
        standard.properties.iter().all(|(name, standard)| has(name, standard))
    }
    if node.is_resource && RESOURCE.child(key).is_some() && !covers(node, &RESOURCE) {
        return RESOURCE.child(key);
    }
    node.child(key)
}

/// How a rule writes a property's name. `None` if it cannot.
pub(super) fn escape(name: &str) -> Option<String> {
    if RESERVED_WORDS.contains(&name) {
        return Some(format!("__{name}__"));
    }
    let is_escapable = go_regex!(r"^[A-Za-z_./-][\w./-]*$").is_match(name);
    let escape = |name: String, (plain, word): &(&str, &str)| name.replace(plain, &format!("__{word}__"));
    is_escapable.then(|| ESCAPES.iter().fold(name.to_owned(), escape))
}

pub(super) fn unescape(written: &str) -> String {
    if !written.contains("__") {
        return written.to_owned();
    }
    let plain = |escape: &Captures| match ESCAPES.iter().find(|(_, word)| **word == escape[1]) {
        Some((plain, _)) => (*plain).to_owned(),
        None => escape[1].to_owned(),
    };
    go_regex!("__([^_]+)__").replace_all(written, plain).into_owned()
}
