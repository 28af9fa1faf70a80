//! One node of an OpenAPI schema.
//!
//! The macro reads megabytes of these without optimization. So the fields hold only what decides a
//! value's Rust type and how it is merged, and the methods in `constraints` read the rest on demand.

use std::fmt;

use serde_json::{Map, Value};

/// One node of a schema. Building it never fails: a keyword that makes no sense counts as absent.
///
/// A node has its contents whatever its type is, since an untyped one may describe them too.
#[derive(Clone, Debug)]
pub struct Schema<'a> {
    /// The kind of value that it declares.
    pub ty: Type,
    /// Its description, or the empty string.
    pub description: &'a str,
    /// Its `format` as written, or the empty string.
    pub format: &'a str,
    /// Whether `null` is a value of its own here.
    pub nullable: bool,
    /// What the server fills in when the value is absent.
    pub default: Option<&'a Value>,
    /// The values of its `enum` as written. Without any, every value is allowed.
    pub choices: &'a [Value],
    /// Those values, sorted and distinct, if the type is string and they are all strings or null.
    pub string_choices: Vec<&'a str>,
    /// The schema of each item of a list.
    pub items: Option<Box<Schema<'a>>>,
    /// How server-side apply merges a list.
    pub list_type: ListType,
    /// The declared fields, sorted by key.
    pub properties: Vec<Property<'a>>,
    /// What it says of all other fields.
    pub additional: Additional<Schema<'a>>,
    /// `x-kubernetes-preserve-unknown-fields`.
    pub preserves_unknown: bool,
    /// `x-kubernetes-embedded-resource`.
    pub embedded: bool,
    /// `x-kubernetes-map-type: atomic`: one manager owns the whole object.
    pub atomic: bool,
    /// Whether it has a default, a format, an `enum` or any keyword that the fields above don't hold. Most nodes don't.
    pub has_other_keywords: bool,
    pub(crate) json: &'a Value,
}

/// The kinds of value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    /// No `type`, or one that doesn't exist.
    #[default]
    Any,
    /// `type: boolean`.
    Boolean,
    /// `type: integer`.
    Integer,
    /// `type: number`.
    Number,
    /// `type: string`.
    String,
    /// `x-kubernetes-int-or-string`, which overrides any `type`.
    IntOrString,
    /// `type: array`.
    Array,
    /// `type: object`.
    Object,
}

/// `x-kubernetes-list-type`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum ListType {
    /// One manager owns the whole list.
    #[default]
    Atomic,
    /// Each value has its own owners.
    Set,
    /// Each item has its own owners, and is identified by these fields.
    Map(Vec<String>),
}

/// `additionalProperties`, where `S` is a schema in some form.
#[derive(Clone, Debug, Default)]
pub enum Additional<S> {
    /// It is absent.
    #[default]
    Undeclared,
    /// `true`.
    Allowed,
    /// `false`.
    Forbidden,
    /// The schema of a map's values.
    Schema(Box<S>),
}

/// A declared field.
#[derive(Clone, Debug)]
pub struct Property<'a> {
    /// Its name in JSON.
    pub key: &'a str,
    /// Whether the parent's `required` lists it.
    pub required: bool,
    /// Its schema.
    pub schema: Schema<'a>,
}

impl<'a> Schema<'a> {
    /// A node that has nothing but this type.
    pub const fn of_type(ty: Type) -> Self {
        static NO_KEYWORDS: Value = Value::Null;
        Self {
            ty,
            description: "",
            format: "",
            nullable: false,
            default: None,
            choices: &[],
            string_choices: Vec::new(),
            items: None,
            list_type: ListType::Atomic,
            properties: Vec::new(),
            additional: Additional::Undeclared,
            preserves_unknown: false,
            embedded: false,
            atomic: false,
            has_other_keywords: false,
            json: &NO_KEYWORDS,
        }
    }

    /// Reads a node and all below it.
    pub fn new(json: &'a Value) -> Self {
        let mut schema = Self::of_type(Type::Any);
        schema.json = json;
        let Value::Object(keywords) = json else { return schema };
        let (mut int_or_string, mut properties, mut required) = (false, None, None);
        // One pass, since a node has few of the keywords and each look-up is a tree search.
        for (keyword, value) in keywords {
            match (value, keyword.as_str()) {
                (Value::String(name), "type") => schema.ty = Type::named(name),
                (Value::String(text), "description") => schema.description = text,
                (Value::String(format), "format") => (schema.format, schema.has_other_keywords) = (format, true),
                (Value::String(merge), "x-kubernetes-map-type") => schema.atomic = merge == "atomic",
                (Value::String(merge), "x-kubernetes-list-type") => schema.list_type = ListType::named(merge, json),
                (Value::Object(declared), "properties") => properties = Some(declared),
                (Value::Object(_), "items") => schema.items = Some(Box::new(Self::new(value))),
                (Value::Object(_), "additionalProperties") => {
                    schema.additional = Additional::Schema(Box::new(Self::new(value)));
                }
                (Value::Bool(true), "additionalProperties") => schema.additional = Additional::Allowed,
                (Value::Bool(false), "additionalProperties") => schema.additional = Additional::Forbidden,
                (Value::Array(choices), "enum") => (schema.choices, schema.has_other_keywords) = (choices, true),
                (Value::Array(_), "required") => required = Some(value),
                (Value::Bool(true), "nullable") => schema.nullable = true,
                (Value::Bool(true), "x-kubernetes-int-or-string") => int_or_string = true,
                (Value::Bool(true), "x-kubernetes-preserve-unknown-fields") => schema.preserves_unknown = true,
                (Value::Bool(true), "x-kubernetes-embedded-resource") => schema.embedded = true,
                (Value::Null, _) => {}
                (_, "default") => (schema.default, schema.has_other_keywords) = (Some(value), true),
                _ => schema.has_other_keywords = true,
            }
        }
        if int_or_string {
            schema.ty = Type::IntOrString;
        }
        if let Some(declared) = properties {
            schema.properties = Property::all(declared, &required.map(strings).unwrap_or_default());
        }
        if let (Type::String, [_, ..]) = (schema.ty, schema.choices) {
            schema.string_choices = distinct_strings(schema.choices);
        }
        schema
    }

    /// The node as written, for copying into another definition.
    pub fn to_json(&self) -> Value {
        self.json.clone()
    }

    /// Its `type` as written, which `x-kubernetes-int-or-string` has not overridden.
    pub fn written_type(&self) -> Type {
        Type::named(text(&self.json["type"]))
    }

    /// Whether it gives no usable type.
    pub fn is_untyped(&self) -> bool {
        matches!(self.ty, Type::Any) && !self.is_object()
    }

    /// Whether its values are objects. v1beta1 let a schema with properties leave out its type.
    pub fn is_object(&self) -> bool {
        match self.ty {
            Type::Object => true,
            // With the marker, any value is legal.
            Type::Any => !self.preserves_unknown && self.json["type"].is_null() && self.json["properties"].is_object(),
            _ => false,
        }
    }

    /// Whether it is a string of `format: date-time`.
    pub fn is_date_time(&self) -> bool {
        // The server ignores dashes in the names of formats.
        matches!((self.ty, self.format), (Type::String, "date-time" | "datetime"))
    }

    /// The declared field with this key.
    pub fn property(&self, key: &str) -> Option<&Property<'a>> {
        let index = self.properties.binary_search_by(|property| property.key.cmp(key)).ok()?;
        Some(&self.properties[index])
    }

    /// The schema of the field with this key: its own, or else that of a map's values.
    pub fn child(&self, key: &str) -> Option<&Self> {
        self.property(key).map(|property| &property.schema).or(self.additional.schema())
    }

    /// Whether the server keeps a field that is not among the properties.
    pub fn keeps_unknown(&self) -> bool {
        self.preserves_unknown || matches!(self.additional, Additional::Allowed | Additional::Schema(_))
    }
}

/// Whether the two are written alike, descriptions included.
impl PartialEq for Schema<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.ty == other.ty && self.json == other.json
    }
}

/// The node as written, as one line of JSON, for messages that quote it.
impl fmt::Display for Schema<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.json.fmt(f)
    }
}

impl Type {
    fn named(name: &str) -> Self {
        match name {
            "string" => Self::String,
            "object" => Self::Object,
            "array" => Self::Array,
            "boolean" => Self::Boolean,
            "integer" => Self::Integer,
            "number" => Self::Number,
            _ => Self::Any,
        }
    }
}

impl ListType {
    fn named(name: &str, list: &Value) -> Self {
        match name {
            "set" => Self::Set,
            "map" => Self::Map(strings(&list["x-kubernetes-list-map-keys"]).into_iter().map(str::to_owned).collect()),
            _ => Self::Atomic,
        }
    }
}

impl<S> Additional<S> {
    /// The schema of a map's values.
    pub fn schema(&self) -> Option<&S> {
        match self {
            Self::Schema(values) => Some(values),
            _ => None,
        }
    }

    /// Converts the schema, if there is one, to another form.
    pub fn map<T>(&self, convert: impl FnOnce(&S) -> Box<T>) -> Additional<T> {
        match self {
            Self::Undeclared => Additional::Undeclared,
            Self::Allowed => Additional::Allowed,
            Self::Forbidden => Additional::Forbidden,
            Self::Schema(values) => Additional::Schema(convert(values)),
        }
    }
}

impl<'a> Property<'a> {
    fn all(declared: &'a Map<String, Value>, required: &[&str]) -> Vec<Self> {
        let mut properties = Vec::with_capacity(declared.len());
        for (key, schema) in declared {
            properties.push(Self { key, required: false, schema: Schema::new(schema) });
        }
        // Another crate may turn on serde_json's `preserve_order`.
        properties.sort_by_key(|property| property.key);
        for key in required {
            if let Ok(index) = properties.binary_search_by(|property| property.key.cmp(key)) {
                properties[index].required = true;
            }
        }
        properties
    }
}

fn distinct_strings(choices: &[Value]) -> Vec<&str> {
    let strings = choices.iter().filter(|choice| !choice.is_null()).map(Value::as_str);
    let mut strings = strings.collect::<Option<Vec<_>>>().unwrap_or_default();
    strings.sort_unstable();
    strings.dedup();
    strings
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn strings(value: &Value) -> Vec<&str> {
    list(value).iter().filter_map(Value::as_str).collect()
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
