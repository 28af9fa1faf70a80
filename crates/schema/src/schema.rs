//! The structure of an OpenAPI schema: what decides a value's shape and how it is merged.

use serde_json::Value;

/// One node of a schema. Building it never fails: what gives no usable type is [`Type::Any`].
#[derive(Clone, Debug)]
pub struct Schema<'a> {
    /// What kind of value it describes.
    pub ty: Type<'a>,
    /// Its description, or the empty string.
    pub description: &'a str,
    /// Whether `null` is a value of its own here.
    pub nullable: bool,
    /// What the server fills in when the value is absent.
    pub default: Option<&'a Value>,
    /// The node as written, for bounds and rules.
    pub json: &'a Value,
}

/// The kinds of value.
#[derive(Clone, Debug)]
pub enum Type<'a> {
    /// Any JSON.
    Any,
    /// `type: boolean`.
    Boolean,
    /// `type: integer`.
    Integer {
        /// Whether the format is `int32` and no bound, default or choice lies beyond that.
        fits_i32: bool,
    },
    /// `type: number`.
    Number,
    /// Any other `type: string`.
    String,
    /// A string of `format: date-time`.
    DateTime,
    /// A string with an `enum`, whose values are sorted and distinct here.
    Enum(Vec<&'a str>),
    /// `x-kubernetes-int-or-string`.
    IntOrString,
    /// `type: array`.
    Array(Array<'a>),
    /// `type: object`.
    Object(Object<'a>),
}

/// A list's schema.
#[derive(Clone, Debug)]
pub struct Array<'a> {
    /// The schema of each item.
    pub items: Box<Schema<'a>>,
    /// How server-side apply merges it.
    pub list_type: ListType<'a>,
}

/// `x-kubernetes-list-type`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListType<'a> {
    /// One manager owns the whole list.
    Atomic,
    /// Each value has its own owners.
    Set,
    /// Each item has its own owners, and is identified by these fields.
    Map(Vec<&'a str>),
}

/// A struct's or a map's schema.
#[derive(Clone, Debug, Default)]
pub struct Object<'a> {
    /// The declared fields, sorted by key.
    pub properties: Vec<Property<'a>>,
    /// The schema of all other values. `additionalProperties: true` gives [`Type::Any`].
    pub additional: Option<Box<Schema<'a>>>,
    /// `x-kubernetes-preserve-unknown-fields`.
    pub preserves_unknown: bool,
    /// `x-kubernetes-embedded-resource`.
    pub embedded: bool,
    /// `x-kubernetes-map-type: atomic`: one manager owns the whole object.
    pub atomic: bool,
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

impl<'a> Object<'a> {
    /// Whether the server keeps a field that is not among the properties.
    pub fn keeps_unknown(&self) -> bool {
        self.preserves_unknown || self.additional.is_some()
    }

    /// The declared field with this key.
    pub fn property(&self, key: &str) -> Option<&Property<'a>> {
        let index = self.properties.binary_search_by(|property| property.key.cmp(key)).ok()?;
        Some(&self.properties[index])
    }
}

impl<'a> Schema<'a> {
    /// Reads a schema node and all below it.
    pub fn new(json: &'a Value) -> Self {
        let keywords = Keywords::of(json);
        Self {
            ty: keywords.ty(json),
            description: keywords.description,
            nullable: keywords.nullable,
            default: keywords.default,
            json,
        }
    }
}

/// Gathered in one pass, since a node has few of the keywords and each look-up is a tree search.
#[derive(Default)]
struct Keywords<'a> {
    ty: &'a str,
    format: &'a str,
    description: &'a str,
    nullable: bool,
    int_or_string: bool,
    preserves_unknown: bool,
    embedded: bool,
    atomic: bool,
    default: Option<&'a Value>,
    choices: &'a [Value],
    required: Vec<&'a str>,
    properties: Option<&'a serde_json::Map<String, Value>>,
    additional: Option<&'a Value>,
    items: Option<&'a Value>,
}

impl<'a> Keywords<'a> {
    fn of(json: &'a Value) -> Self {
        let mut found = Self::default();
        let Value::Object(keywords) = json else { return found };
        for (keyword, value) in keywords {
            match (value, keyword.as_str()) {
                (Value::String(ty), "type") => found.ty = ty,
                (Value::String(text), "description") => found.description = text,
                (Value::String(format), "format") => found.format = format,
                (Value::String(merge), "x-kubernetes-map-type") => found.atomic = merge == "atomic",
                (Value::Object(properties), "properties") => found.properties = Some(properties),
                (Value::Object(_), "items") => found.items = Some(value),
                (Value::Object(_) | Value::Bool(true), "additionalProperties") => found.additional = Some(value),
                (Value::Array(choices), "enum") => found.choices = choices,
                (Value::Array(_), "required") => found.required = strings(value),
                (Value::Bool(true), "nullable") => found.nullable = true,
                (Value::Bool(true), "x-kubernetes-int-or-string") => found.int_or_string = true,
                (Value::Bool(true), "x-kubernetes-preserve-unknown-fields") => found.preserves_unknown = true,
                (Value::Bool(true), "x-kubernetes-embedded-resource") => found.embedded = true,
                (Value::Null, _) => {}
                (_, "default") => found.default = Some(value),
                _ => {}
            }
        }
        found
    }

    fn ty(&self, json: &'a Value) -> Type<'a> {
        match self.ty {
            _ if self.int_or_string => Type::IntOrString,
            "string" => self.string(),
            "object" => Type::Object(self.object()),
            "array" => Type::Array(self.array(json)),
            "boolean" => Type::Boolean,
            "integer" => Type::Integer { fits_i32: self.format == "int32" && self.stays_in_i32(json) },
            "number" => Type::Number,
            // v1beta1 let a schema leave out its type. With the marker, any value is legal.
            "" if self.properties.is_some() && !self.preserves_unknown => Type::Object(self.object()),
            _ => Type::Any,
        }
    }

    fn string(&self) -> Type<'a> {
        let choices = self.choices.iter().filter(|choice| !choice.is_null());
        match choices.map(Value::as_str).collect::<Option<Vec<_>>>() {
            Some(mut values) if !values.is_empty() => {
                values.sort_unstable();
                values.dedup();
                Type::Enum(values)
            }
            // The server ignores dashes in the names of formats.
            _ if matches!(self.format, "date-time" | "datetime") => Type::DateTime,
            _ => Type::String,
        }
    }

    fn stays_in_i32(&self, json: &Value) -> bool {
        let range = f64::from(i32::MIN)..=f64::from(i32::MAX);
        let limits = [&json["minimum"], &json["maximum"], &json["default"]];
        limits.into_iter().chain(self.choices).filter_map(Value::as_f64).all(|limit| range.contains(&limit))
    }

    fn array(&self, json: &'a Value) -> Array<'a> {
        let list_type = match json["x-kubernetes-list-type"].as_str() {
            Some("set") => ListType::Set,
            Some("map") => ListType::Map(strings(&json["x-kubernetes-list-map-keys"])),
            _ => ListType::Atomic,
        };
        Array { items: Box::new(Schema::new(self.items.unwrap_or(&Value::Null))), list_type }
    }

    fn object(&self) -> Object<'a> {
        let mut properties = Vec::new();
        for (key, schema) in self.properties.into_iter().flatten() {
            let key = key.as_str();
            properties.push(Property { key, required: self.required.contains(&key), schema: Schema::new(schema) });
        }
        // Another crate may turn on serde_json's `preserve_order`.
        properties.sort_by_key(|property| property.key);
        Object {
            properties,
            additional: self.additional.map(|schema| Box::new(Schema::new(schema))),
            preserves_unknown: self.preserves_unknown,
            embedded: self.embedded,
            atomic: self.atomic,
        }
    }
}

pub(crate) fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}
