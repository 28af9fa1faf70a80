//! Changes to `allOf`, `anyOf`, `oneOf` and `not`. The order of their schemas means nothing.

use crds_schema::{Junctors, Schema, Type};
use serde_json::{Value, json};

use super::canonical;
use crate::paired::lost_and_gained;
use crate::wording::{edit, shortened};
use crate::{Breaks, Change, Topic};

/// Each keyword's schemas, in a form and an order that only their meaning decides.
pub(super) fn of(schema: &Schema) -> Junctors<Value> {
    let none = || Junctors { all_of: Vec::new(), any_of: Vec::new(), one_of: Vec::new(), not: None };
    let mut junctors = schema.junctors().map_or_else(none, |junctors| junctors.map(canonical::schema));
    for schemas in [&mut junctors.all_of, &mut junctors.any_of, &mut junctors.one_of] {
        schemas.sort_by_cached_key(Value::to_string);
    }
    // In `oneOf` a repeat counts, since a value then fits twice.
    junctors.all_of.dedup();
    junctors.any_of.dedup();
    if schema.ty == Type::IntOrString {
        // Generators spell the marker out in one of these two ways.
        let either = [json!({ "type": "integer" }), json!({ "type": "string" })];
        junctors.all_of.retain(|part| *part != json!({ "anyOf": either }));
        if junctors.any_of == either {
            junctors.any_of.clear();
        }
    }
    junctors
}

pub(super) fn changes(old: &Schema, new: &Schema) -> impl Iterator<Item = Change> + use<> {
    let (old, new) = (of(old), of(new));
    let changes = [
        list_change("allOf", old.all_of, new.all_of, |_, gains| gains),
        list_change("anyOf", old.any_of, new.any_of, |loses, _| loses),
        // A value that fits a new alternative as well then fits two.
        list_change("oneOf", old.one_of, new.one_of, |_, _| true),
        edit("not", old.not.as_ref(), new.not.as_ref()).map(|summary| (new.not.is_some(), summary)),
    ];
    changes
        .into_iter()
        .flatten()
        .map(|(is_tighter, summary)| Topic::Constraint.change(Breaks::stored_if(is_tighter), summary))
}

/// `is_tighter` is told whether a list that both sides have loses schemas, and whether it gains any.
fn list_change(
    keyword: &str,
    old: Vec<Value>,
    new: Vec<Value>,
    is_tighter: fn(bool, bool) -> bool,
) -> Option<(bool, String)> {
    if old == new {
        return None;
    }
    let (lost, gained) = lost_and_gained(old.clone(), new.clone(), Value::to_string);
    let is_tighter = !new.is_empty() && (old.is_empty() || is_tighter(!lost.is_empty(), !gained.is_empty()));
    let listed = |schemas: Vec<Value>| (!schemas.is_empty()).then_some(Value::Array(schemas));
    let summary = match (listed(lost), listed(gained)) {
        (Some(lost), None) if !new.is_empty() => format!("{keyword} loses {}", shortened(lost)),
        (None, Some(gained)) if !old.is_empty() => format!("{keyword} gains {}", shortened(gained)),
        (None, None) => edit(keyword, listed(old), listed(new))?,
        (lost, gained) => edit(keyword, lost, gained)?,
    };
    Some((is_tighter, summary))
}
