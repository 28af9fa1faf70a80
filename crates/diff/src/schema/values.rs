//! Changes to the type of a value, to its enum, and to how it is merged.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use crds_schema::{Additional, ListType, Schema, Type};

use super::canonical;
use super::placed::PlacedSchema;
use crate::wording::{comma_separated, edit, quoted};
use crate::{Breaks, Change, Topic};

/// A schema's type, as finely as a report tells them apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueType {
    Any,
    Boolean,
    Int32,
    Int64,
    Number,
    String,
    DateTime,
    Enum,
    IntOrString,
    List,
    Map,
    FreeForm,
    Object,
}

impl ValueType {
    pub fn of(schema: &Schema) -> Self {
        match schema.ty {
            Type::Any if !schema.is_object() => Self::Any,
            Type::Boolean => Self::Boolean,
            Type::Integer if schema.fits_i32() => Self::Int32,
            Type::Integer => Self::Int64,
            Type::Number => Self::Number,
            Type::String if !schema.string_choices.is_empty() => Self::Enum,
            Type::String if schema.is_date_time() => Self::DateTime,
            Type::String => Self::String,
            Type::IntOrString => Self::IntOrString,
            Type::Array => Self::List,
            Type::Object | Type::Any => match schema.additional {
                _ if !schema.properties.is_empty() => Self::Object,
                Additional::Allowed | Additional::Schema(_) => Self::Map,
                _ if schema.preserves_unknown => Self::FreeForm,
                _ => Self::Object,
            },
        }
    }

    /// Whether it has every value of `old`, apart from what either says of an object's fields.
    fn includes(self, old: Self) -> bool {
        matches!(
            (old, self),
            (_, Self::Any)
                | (Self::Int32 | Self::Int64, Self::Int64 | Self::Number | Self::IntOrString)
                | (Self::String | Self::DateTime | Self::Enum, Self::String | Self::IntOrString)
                | (Self::Map | Self::FreeForm | Self::Object, Self::Map | Self::FreeForm | Self::Object)
        )
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Any => "any JSON",
            Self::Boolean => "boolean",
            Self::Int32 => "int32",
            Self::Int64 => "int64",
            Self::Number => "number",
            Self::String => "string",
            Self::DateTime => "date-time",
            Self::Enum => "enum",
            Self::IntOrString => "int-or-string",
            Self::List => "list",
            Self::Map => "map",
            Self::FreeForm => "free-form object",
            Self::Object => "object",
        })
    }
}

pub(super) fn type_change(old: PlacedSchema, new: PlacedSchema, is_read_by_a_rule: bool) -> Option<Change> {
    let (from, to) = (ValueType::of(old.schema), ValueType::of(new.schema));
    if from == to {
        return None;
    }
    let is_alike_in_rules =
        matches!((from, to), (ValueType::Int32, ValueType::Int64) | (ValueType::Enum, ValueType::String));
    let is_narrower = !to.includes(from)
        || (is_read_by_a_rule && !is_alike_in_rules)
        || (old.may_be(Type::Object) && narrows_other_fields(old, new));
    let values =
        if to == ValueType::Enum { format!(" of {}", quoted(&new.schema.string_choices)) } else { String::new() };
    Some(Topic::Type.change(Breaks::stored_if(is_narrower), format!("type {from} -> {to}{values}")))
}

/// A change of `additionalProperties`. Between two maps, it is a change of their values instead.
pub(super) fn other_fields_change(old: PlacedSchema, new: PlacedSchema) -> Option<Change> {
    if old.values().is_some() && new.values().is_some() {
        return None;
    }
    let setting = |node: PlacedSchema| match &node.schema.additional {
        Additional::Undeclared => None,
        Additional::Allowed => Some("true".to_owned()),
        Additional::Forbidden => Some("false".to_owned()),
        Additional::Schema(values) => Some(format!("({})", ValueType::of(values))),
    };
    let summary = edit("additionalProperties", setting(old), setting(new))?;
    Some(Topic::Constraint.change(Breaks::stored_if(narrows_other_fields(old, new)), summary))
}

/// Whether an undeclared field may now be refused or pruned, for another reason than a change of a map's values.
fn narrows_other_fields(old: PlacedSchema, new: PlacedSchema) -> bool {
    match (&old.schema.additional, &new.schema.additional) {
        (Additional::Forbidden, _) => false,
        (_, Additional::Forbidden) => true,
        _ if new.keeps_anything() || (old.values().is_some() && new.values().is_some()) => false,
        _ => old.keeps_something(),
    }
}

/// What the enum takes away, and what it adds.
pub(super) fn enum_changes(old: &Schema, new: &Schema) -> (Option<Change>, Option<Change>) {
    let [before, after] = [old, new].map(|schema| Vec::from_iter(schema.choices.iter().map(canonical::value)));
    let only_in = |these: &[_], those: &[_], breaks, label: &str| {
        let mut seen = HashSet::<&serde_json::Value>::from_iter(those);
        let values = Vec::from_iter(these.iter().filter(|value| seen.insert(value)));
        (!values.is_empty()).then(|| Topic::Enum.change(breaks, format!("{label} {}", comma_separated(values))))
    };
    // A string that gains or loses its enum changes its type, and that change says so.
    let is_string_enum = |schema| ValueType::of(schema) == ValueType::Enum;
    match (before.is_empty(), after.is_empty()) {
        (false, false) => (
            only_in(&before, &after, Breaks::Stored, "enum loses"),
            only_in(&after, &before, Breaks::Nothing, "enum gains"),
        ),
        (true, false) if !is_string_enum(new) => (only_in(&after, &[], Breaks::Stored, "now limited to"), None),
        (false, true) if !is_string_enum(old) => (None, only_in(&before, &[], Breaks::Nothing, "no longer limited to")),
        _ => (None, None),
    }
}

pub(super) fn merge_change(old: &Schema, new: &Schema) -> Option<Change> {
    let (from, to, needs_more) = match (&old.list_type, &new.list_type) {
        (ListType::Atomic, ListType::Atomic) | (ListType::Set, ListType::Set) => {
            let name = |schema: &Schema| if schema.atomic { "whole" } else { "by field" }.to_owned();
            (name(old), name(new), false)
        }
        (from, to) => {
            // Items that differ in some keys also differ in more keys, and as wholes.
            let stays_distinct = match (from, to) {
                (_, ListType::Atomic) | (ListType::Map(_), ListType::Set) => true,
                (ListType::Map(before), ListType::Map(after)) => before.iter().all(|key| after.contains(key)),
                _ => false,
            };
            (list_merging(from), list_merging(to), !stays_distinct)
        }
    };
    (from != to).then(|| Topic::Merge.change(Breaks::stored_if(needs_more), format!("now merged {to}, not {from}")))
}

fn list_merging(list_type: &ListType) -> String {
    match list_type {
        ListType::Atomic => "whole".to_owned(),
        ListType::Set => "as a set".to_owned(),
        ListType::Map(keys) => format!("by {}", quoted(BTreeSet::from_iter(keys))),
    }
}
