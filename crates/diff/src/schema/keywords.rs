//! Changes to the keywords that hold one value each.

use crds_schema::{Schema, Type};
use serde_json::Value;

use super::canonical::number;
use super::values::ValueType;
use crate::wording::edit;
use crate::{Breaks, Change, Topic};

/// Which changes of a keyword may refuse or prune an object that was valid.
#[derive(Clone, Copy)]
pub(super) enum Tightens {
    WhenRaised,
    WhenLowered,
    /// Whether one pattern or format implies another cannot be told, so every new value counts.
    WhenSet,
    WhenUnset,
    Always,
}

/// Gives a keyword's value, unless that is the same as having none.
type Read = fn(&Schema) -> Option<Value>;

pub(super) const KEYWORDS: [(&str, Tightens, Read); 16] = [
    ("minimum", Tightens::WhenRaised, |schema| Some(number(schema.bounds().minimum?.limit))),
    ("minLength", Tightens::WhenRaised, |schema| least(schema.length().min)),
    ("minItems", Tightens::WhenRaised, |schema| least(schema.item_count().min)),
    ("minProperties", Tightens::WhenRaised, |schema| least(schema.property_count().min)),
    ("maximum", Tightens::WhenLowered, |schema| Some(number(schema.bounds().maximum?.limit))),
    ("maxLength", Tightens::WhenLowered, |schema| schema.length().max.map(Value::from)),
    ("maxItems", Tightens::WhenLowered, |schema| schema.item_count().max.map(Value::from)),
    ("maxProperties", Tightens::WhenLowered, |schema| schema.property_count().max.map(Value::from)),
    ("exclusiveMinimum", Tightens::WhenSet, |schema| flag(schema.bounds().minimum?.exclusive)),
    ("exclusiveMaximum", Tightens::WhenSet, |schema| flag(schema.bounds().maximum?.exclusive)),
    ("uniqueItems", Tightens::WhenSet, |schema| flag(schema.unique_items())),
    // It requires `apiVersion` and `kind`, and it also keeps them and `metadata` from being pruned.
    ("x-kubernetes-embedded-resource", Tightens::Always, |schema| flag(schema.embedded)),
    ("nullable", Tightens::WhenUnset, |schema| flag(schema.nullable)),
    ("x-kubernetes-preserve-unknown-fields", Tightens::WhenUnset, |schema| flag(schema.preserves_unknown)),
    ("pattern", Tightens::WhenSet, |schema| schema.pattern().filter(|pattern| !pattern.is_empty()).map(Value::from)),
    ("multipleOf", Tightens::WhenSet, |schema| schema.bounds().multiple_of.map(number)),
];

fn least(min: Option<u64>) -> Option<Value> {
    min.filter(|&min| min > 0).map(Value::from)
}

fn flag(is_set: bool) -> Option<Value> {
    is_set.then_some(Value::Bool(true))
}

pub(super) fn changes(old: &Schema, new: &Schema, is_read_by_a_rule: bool) -> impl Iterator<Item = Change> {
    let tightens = if is_read_by_a_rule { Tightens::Always } else { Tightens::WhenSet };
    let format = (old.format != new.format).then(|| ("format", tightens, format(old), format(new)));
    let values = KEYWORDS.into_iter().map(|(keyword, tightens, read)| (keyword, tightens, read(old), read(new)));
    values.chain(format).filter_map(|(keyword, tightens, old, new)| {
        let limit = |value: &Option<Value>, unbounded| value.as_ref().and_then(Value::as_f64).unwrap_or(unbounded);
        let is_tighter = match tightens {
            Tightens::WhenRaised => limit(&new, f64::MIN) > limit(&old, f64::MIN),
            Tightens::WhenLowered => limit(&new, f64::MAX) < limit(&old, f64::MAX),
            Tightens::WhenSet => new.is_some(),
            Tightens::WhenUnset => new.is_none(),
            Tightens::Always => true,
        };
        Some(Topic::Constraint.change(Breaks::stored_if(is_tighter), edit(keyword, old, new)?))
    })
}

/// The format, unless the name of the type already says it or it limits nothing.
fn format(schema: &Schema) -> Option<Value> {
    let is_told = matches!(ValueType::of(schema), ValueType::Int32 | ValueType::DateTime);
    let is_idle = schema.format.is_empty() || (schema.ty == Type::Integer && schema.format != "int32");
    (!is_told && !is_idle).then(|| schema.format.into())
}
