//! What the schema says about how the server merges a value.

use std::sync::LazyLock;

use crds_schema::{Array, ListType, Schema, Type};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// The object itself, whose `metadata` the schema leaves out as that of an embedded resource does.
    Root(&'static Schema<'static>),
    Declared(&'static Schema<'static>),
    /// Free-form data, whose maps the server merges and whose lists it replaces.
    Free,
    /// Something that only the server's schema describes, such as a field of a newer release.
    Unknown,
}

static METADATA_JSON: LazyLock<Value> = LazyLock::new(|| {
    let strings = json!({"type": "object", "additionalProperties": {"type": "string"}});
    json!({"type": "object", "properties": {
        "annotations": strings,
        "labels": strings,
        "finalizers": {"type": "array", "x-kubernetes-list-type": "set", "items": {"type": "string"}},
        "ownerReferences": {
            "type": "array",
            "x-kubernetes-list-type": "map",
            "x-kubernetes-list-map-keys": ["uid"],
            "items": {"type": "object", "x-kubernetes-map-type": "atomic"},
        },
    }})
});

static METADATA: LazyLock<Schema<'static>> = LazyLock::new(|| Schema::new(&METADATA_JSON));

impl Shape {
    fn of(schema: &'static Schema<'static>) -> Self {
        // A node may describe its contents and yet have no `type`. The model doesn't look inside those.
        let has_contents =
            || ["properties", "additionalProperties", "items"].iter().any(|key| !schema.json[key].is_null());
        match schema.ty {
            Type::Any if has_contents() => Self::Unknown,
            Type::Any => Self::Free,
            _ => Self::Declared(schema),
        }
    }

    pub fn field(self, name: &str) -> Self {
        match self {
            Self::Root(_) if name == "metadata" => Self::Declared(&METADATA),
            Self::Root(schema) => Self::of(schema).field(name),
            Self::Declared(Schema { ty: Type::Object(object), .. }) => {
                match object.property(name).map(|property| &property.schema).or(object.additional.as_deref()) {
                    _ if object.embedded && name == "metadata" => Self::Declared(&METADATA),
                    Some(schema) => Self::of(schema),
                    None if object.preserves_unknown => Self::Free,
                    None => Self::Unknown,
                }
            }
            Self::Free => Self::Free,
            Self::Declared(_) | Self::Unknown => Self::Unknown,
        }
    }

    pub fn item(self) -> Self {
        self.array().map_or(Self::Unknown, |array| Self::of(&array.items))
    }

    /// The fields that identify the items of a keyed list.
    pub fn list_keys(self) -> Option<&'static [&'static str]> {
        match &self.array()?.list_type {
            ListType::Map(keys) => Some(keys),
            ListType::Atomic | ListType::Set => None,
        }
    }

    pub fn default_value(self) -> Option<&'static Value> {
        match self {
            Self::Declared(schema) => schema.default,
            _ => None,
        }
    }

    /// Whether the parts of a value have owners of their own, as far as the schema tells.
    pub fn is_granular(self, is_map: bool) -> Option<bool> {
        match self {
            Self::Root(_) => Some(true),
            Self::Declared(Schema { ty: Type::Object(object), .. }) => Some(!object.atomic),
            Self::Declared(_) => Some(self.array().is_some_and(|array| array.list_type != ListType::Atomic)),
            Self::Free => Some(is_map),
            Self::Unknown => None,
        }
    }

    fn array(self) -> Option<&'static Array<'static>> {
        match self {
            Self::Declared(Schema { ty: Type::Array(array), .. }) => Some(array),
            _ => None,
        }
    }
}
