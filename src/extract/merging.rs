//! What the schema says about how the server merges a value.

use crds_schema::{ListType, Schema, Type, object_meta};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) enum Merging {
    /// The object itself, whose `metadata` the schema leaves out as that of an embedded resource does.
    Root(&'static Schema<'static>),
    Declared(&'static Schema<'static>),
    /// Something that only the server's schema describes, such as a field of a newer release.
    Unknown,
}

/// Free-form data, whose maps the server merges and whose lists it replaces.
static FREE_FORM: Schema<'static> = Schema::of_type(Type::Any);

impl Merging {
    pub fn field(self, name: &str) -> Self {
        match self {
            Self::Root(_) | Self::Declared(Schema { embedded: true, .. }) if name == "metadata" => {
                Self::Declared(object_meta())
            }
            Self::Root(schema) | Self::Declared(schema) => match schema.child(name) {
                Some(child) => Self::Declared(child),
                None if schema.keeps_unknown() || schema.is_untyped() => Self::Declared(&FREE_FORM),
                None => Self::Unknown,
            },
            Self::Unknown => Self::Unknown,
        }
    }

    pub fn item(self) -> Self {
        self.declared().and_then(|list| list.items.as_deref()).map_or(Self::Unknown, Self::Declared)
    }

    /// The fields that identify the items of a keyed list.
    pub fn list_keys(self) -> Option<&'static [String]> {
        match &self.declared()?.list_type {
            ListType::Map(keys) => Some(keys),
            ListType::Atomic | ListType::Set => None,
        }
    }

    pub fn default_value(self) -> Option<&'static Value> {
        self.declared()?.default
    }

    /// Whether the parts of a value have owners of their own, as far as the schema tells.
    pub fn is_granular(self, is_map: bool) -> Option<bool> {
        match self {
            Self::Root(_) => Some(true),
            Self::Declared(schema) if schema.ty == Type::Object || (schema.ty == Type::Any && is_map) => {
                Some(!schema.atomic)
            }
            Self::Declared(schema) => Some(schema.list_type != ListType::Atomic),
            Self::Unknown => None,
        }
    }

    fn declared(self) -> Option<&'static Schema<'static>> {
        match self {
            Self::Declared(schema) => Some(schema),
            Self::Root(_) | Self::Unknown => None,
        }
    }
}
