//! Changes to fields and their types.

use crds_schema::{ListType, Object, Property, Schema, Type};
use serde_json::Value;

use super::change::{Breaks, Change, Place, Topic};
use super::{Diff, Pair, constraints, paired};

/// Compares two nodes and all below them. `field` is the name of the nearest property.
pub fn compare(diff: &mut Diff, old: &Schema, new: &Schema, field: &str, place: &Place) {
    if old.description != new.description {
        diff.description_edits.insert((old.description.into(), new.description.into()));
    }
    // One shape goes by many names, so a struct is known by its keys.
    let subject = match &new.ty {
        Type::Object(object) if !object.properties.is_empty() => {
            object.properties.iter().map(|property| property.key).collect::<Vec<_>>().join(" ")
        }
        _ => field.into(),
    };
    let own = [type_change(&old.ty, &new.ty), default_change(old, new), merge_change(&old.ty, &new.ty)];
    for change in own.into_iter().flatten().chain(enum_changes(old, new)).chain(constraints::changes(old, new)) {
        diff.record(change, &subject, place);
    }
    match (&old.ty, &new.ty) {
        (Type::Array(old), Type::Array(new)) => compare(diff, &old.items, &new.items, field, &place.below("[]")),
        (Type::Object(old), Type::Object(new)) if object_name(old) == object_name(new) => {
            compare_properties(diff, old, new, place);
            if let (Some(old), Some(new)) = (&old.additional, &new.additional) {
                compare(diff, old, new, field, &place.field("*"));
            }
        }
        _ => {}
    }
}

fn compare_properties(diff: &mut Diff, old: &Object, new: &Object, parent: &Place) {
    for pair in paired(&old.properties, &new.properties, |property| property.key) {
        let (key, change) = match pair {
            Pair::Removed(property) => {
                (property.key, Some(Topic::Field.change(Breaks::new(true, !new.keeps_unknown()), "field removed")))
            }
            Pair::Added(property) => {
                // Where any value was kept under that name, a stored one may not fit.
                let breaks = Breaks::new(!is_option(property), must_be_sent(property) || old.keeps_unknown());
                let adjective = if must_be_sent(property) { "required " } else { "" };
                let summary = format!("new {adjective}field ({})", type_name(&property.schema.ty));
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

fn type_name(ty: &Type) -> &'static str {
    match ty {
        Type::Any => "any JSON",
        Type::Boolean => "boolean",
        Type::Integer { fits_i32: true } => "int32",
        Type::Integer { fits_i32: false } => "int64",
        Type::Number => "number",
        Type::String => "string",
        Type::DateTime => "date-time",
        Type::Enum(_) => "enum",
        Type::IntOrString => "int-or-string",
        Type::Array(_) => "list",
        Type::Object(object) => object_name(object),
    }
}

fn object_name(object: &Object) -> &'static str {
    match (object.properties.is_empty(), &object.additional) {
        (true, Some(_)) => "map",
        (true, None) if object.preserves_unknown => "free-form object",
        _ => "object",
    }
}

fn type_change(old: &Type, new: &Type) -> Option<Change> {
    let (from, to) = (type_name(old), type_name(new));
    let holds_every_old_value = match (old, new) {
        (_, Type::Any)
        | (Type::Integer { .. }, Type::Integer { fits_i32: false } | Type::Number | Type::IntOrString)
        | (Type::String | Type::DateTime | Type::Enum(_), Type::String | Type::IntOrString) => true,
        (Type::Object(_), Type::Object(new)) => new.properties.is_empty() && new.preserves_unknown,
        _ => false,
    };
    let values = if let Type::Enum(values) = new { format!(" of {}", quoted(values)) } else { String::new() };
    (from != to)
        .then(|| Topic::Type.change(Breaks::new(true, !holds_every_old_value), format!("type {from} -> {to}{values}")))
}

fn quoted(values: &[&str]) -> String {
    values.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(", ")
}

fn enum_changes<'a>(old: &Schema<'a>, new: &Schema<'a>) -> Vec<Change> {
    let values = |schema: &Schema<'a>| schema.json["enum"].as_array().filter(|values| !values.is_empty());
    let change = |breaks, label: &str, values: Vec<&Value>| {
        let listed = values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        (!values.is_empty()).then(|| Topic::Enum.change(breaks, format!("{label} {listed}")))
    };
    let only_in = |these: &'a [Value], those: &[Value]| these.iter().filter(|value| !those.contains(value)).collect();
    // Only an enum of strings is a Rust enum, and gaining or losing one is a change of type.
    let (had_variants, has_variants) = (matches!(old.ty, Type::Enum(_)), matches!(new.ty, Type::Enum(_)));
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
fn merge_change(old: &Type, new: &Type) -> Option<Change> {
    let name = |ty: &Type| match ty {
        Type::Array(list) => match &list.list_type {
            ListType::Atomic => "whole".to_owned(),
            ListType::Set => "as a set".to_owned(),
            ListType::Map(keys) => format!("by {}", quoted(keys)),
        },
        Type::Object(Object { atomic: true, .. }) => "whole".to_owned(),
        _ => "by field".to_owned(),
    };
    let (from, to) = (name(old), name(new));
    if from == to || type_name(old) != type_name(new) {
        return None;
    }
    let is_keyed = |ty: &Type| matches!(ty, Type::Array(list) if matches!(list.list_type, ListType::Map(_)));
    let is_struct = matches!(new, Type::Object(object) if !object.properties.is_empty());
    let needs_distinct_items = matches!(new, Type::Array(list) if list.list_type != ListType::Atomic);
    let breaks = Breaks::new(is_struct || is_keyed(old) || is_keyed(new), needs_distinct_items);
    Some(Topic::Merge.change(breaks, format!("now merged {to}, not {from}")))
}
