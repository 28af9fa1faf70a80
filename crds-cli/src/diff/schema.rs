//! Changes to fields and their types.

use crds_schema::{Additional, ListType, Property, Schema, Type};
use serde_json::Value;

use super::change::{Breaks, Change, Place, Topic};
use super::{Diff, Pair, constraints, paired};

/// Compares two nodes and all below them. `field` is the name of the nearest property.
pub fn compare(diff: &mut Diff, old: &Schema, new: &Schema, field: &str, place: &Place) {
    if old.description != new.description {
        diff.description_edits.insert((old.description.into(), new.description.into()));
    }
    // One shape goes by many names, so a struct is known by its keys.
    let subject = match &new.properties[..] {
        properties @ [_, ..] if new.is_object() => {
            properties.iter().map(|property| property.key).collect::<Vec<_>>().join(" ")
        }
        _ => field.into(),
    };
    let own = [type_change(old, new), default_change(old, new), merge_change(old, new)];
    for change in own.into_iter().flatten().chain(enum_changes(old, new)).chain(constraints::changes(old, new)) {
        diff.record(change, &subject, place);
    }
    if let (Type::Array, Type::Array) = (old.ty, new.ty) {
        let any = Schema::of_type(Type::Any);
        let [old, new] = [old, new].map(|list| list.items.as_deref().unwrap_or(&any));
        compare(diff, old, new, field, &place.below("[]"));
    } else if old.is_object() && type_name(old) == type_name(new) {
        compare_properties(diff, old, new, place);
        let any = Schema::of_type(Type::Any);
        if let [Some(old), Some(new)] =
            [old, new].map(|map| is_map(map).then(|| map.additional.schema().unwrap_or(&any)))
        {
            compare(diff, old, new, field, &place.field("*"));
        }
    }
}

fn is_map(schema: &Schema) -> bool {
    matches!(schema.additional, Additional::Allowed | Additional::Schema(_))
}

fn compare_properties(diff: &mut Diff, old: &Schema, new: &Schema, parent: &Place) {
    for pair in paired(&old.properties, &new.properties, |property| property.key) {
        let (key, change) = match pair {
            Pair::Removed(property) => {
                (property.key, Some(Topic::Field.change(Breaks::new(true, !new.keeps_unknown()), "field removed")))
            }
            Pair::Added(property) => {
                // Where any value was kept under that name, a stored one may not fit.
                let breaks = Breaks::new(!is_option(property), must_be_sent(property) || old.keeps_unknown());
                let adjective = if must_be_sent(property) { "required " } else { "" };
                let summary = format!("new {adjective}field ({})", type_name(&property.schema));
                (property.key, Some(Topic::Field.change(breaks, summary)))
            }
            Pair::Kept(old, new) => {
                compare(diff, &old.schema, &new.schema, new.key, &parent.field(new.key));
                (new.key, presence_change(old, new))
            }
        };
        if let Some(change) = change {
            diff.record(change, key, &parent.field(key));
        }
    }
}

fn must_be_sent(property: &Property) -> bool {
    property.required && property.schema.default.is_none()
}

fn is_option(property: &Property) -> bool {
    !must_be_sent(property) || property.schema.nullable
}

fn presence_change(old: &Property, new: &Property) -> Option<Change> {
    let breaks = Breaks::new(is_option(old) != is_option(new), must_be_sent(new) && !must_be_sent(old));
    let summary = match (old.required, new.required) {
        (false, true) => "now required",
        (true, false) => "now optional",
        _ if !breaks.anything() => return None,
        _ if breaks.stored() => "must now be set, since it lost its default",
        _ if is_option(new) => "now an Option",
        _ => "no longer an Option",
    };
    Some(Topic::Required.change(breaks, summary))
}

fn type_name(schema: &Schema) -> &'static str {
    match schema.ty {
        Type::Any if !schema.is_object() => "any JSON",
        Type::Boolean => "boolean",
        Type::Integer if schema.fits_i32() => "int32",
        Type::Integer => "int64",
        Type::Number => "number",
        Type::String if !schema.string_choices.is_empty() => "enum",
        Type::String if schema.is_date_time() => "date-time",
        Type::String => "string",
        Type::IntOrString => "int-or-string",
        Type::Array => "list",
        Type::Object | Type::Any => match schema.properties.is_empty() {
            true if is_map(schema) => "map",
            true if schema.preserves_unknown => "free-form object",
            _ => "object",
        },
    }
}

fn type_change(old: &Schema, new: &Schema) -> Option<Change> {
    let (from, to) = (type_name(old), type_name(new));
    let holds_every_old_value = match (old.ty, to) {
        (_, "any JSON")
        | (Type::Integer, "int64" | "number" | "int-or-string")
        | (Type::String, "string" | "int-or-string") => true,
        _ => old.is_object() && new.is_object() && new.properties.is_empty() && new.preserves_unknown,
    };
    let values = if to == "enum" { format!(" of {}", quoted(&new.string_choices)) } else { String::new() };
    (from != to)
        .then(|| Topic::Type.change(Breaks::new(true, !holds_every_old_value), format!("type {from} -> {to}{values}")))
}

fn quoted(values: &[impl std::fmt::Debug]) -> String {
    values.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(", ")
}

fn enum_changes<'a>(old: &Schema<'a>, new: &Schema<'a>) -> Vec<Change> {
    let values = |schema: &Schema<'a>| Some(schema.choices).filter(|values| !values.is_empty());
    let change = |breaks, label: &str, values: Vec<&Value>| {
        let listed = values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        (!values.is_empty()).then(|| Topic::Enum.change(breaks, format!("{label} {listed}")))
    };
    let only_in = |these: &'a [Value], those: &[Value]| these.iter().filter(|value| !those.contains(value)).collect();
    // Only an enum of strings is a Rust enum, and gaining or losing one is a change of type.
    let (had_variants, has_variants) = (type_name(old) == "enum", type_name(new) == "enum");
    let changes = match (values(old), values(new)) {
        (Some(old), Some(new)) => [
            change(Breaks::new(had_variants, true), "enum loses", only_in(old, new)),
            change(Breaks::Nothing, "enum gains", only_in(new, old)),
        ],
        (None, Some(new)) if !has_variants => [change(Breaks::Stored, "now limited to", only_in(new, &[])), None],
        (Some(old), None) if !had_variants => {
            [change(Breaks::Nothing, "no longer limited to", only_in(old, &[])), None]
        }
        _ => [None, None],
    };
    changes.into_iter().flatten().collect()
}

fn default_change(old: &Schema, new: &Schema) -> Option<Change> {
    let summary = constraints::edit("default", old.default, new.default)?;
    Some(Topic::Default.change(Breaks::Nothing, summary))
}

/// How a value is merged decides whether its Patch type is a type of its own.
fn merge_change(old: &Schema, new: &Schema) -> Option<Change> {
    let name = |schema: &Schema| match (schema.ty, &schema.list_type) {
        (Type::Array, ListType::Atomic) => "whole".to_owned(),
        (Type::Array, ListType::Set) => "as a set".to_owned(),
        (Type::Array, ListType::Map(keys)) => format!("by {}", quoted(keys)),
        _ if schema.is_object() && schema.atomic => "whole".to_owned(),
        _ => "by field".to_owned(),
    };
    let (from, to) = (name(old), name(new));
    if from == to || type_name(old) != type_name(new) {
        return None;
    }
    let is_keyed = |schema: &Schema| matches!(schema.list_type, ListType::Map(_));
    let is_struct = new.is_object() && !new.properties.is_empty();
    let needs_distinct_items = new.list_type != ListType::Atomic;
    let breaks = Breaks::new(is_struct || is_keyed(old) || is_keyed(new), needs_distinct_items);
    Some(Topic::Merge.change(breaks, format!("now merged {to}, not {from}")))
}
