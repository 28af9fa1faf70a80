use serde_json::Value;

use super::{CONDITIONS, LAST_TRANSITION_TIME, LAST_UPDATE_TIME, OBSERVED_GENERATION};
use crate::walk::{METADATA, Struct, View, member};

/// One condition, whichever of the many spellings of a condition its schema uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConditionView<'a> {
    /// Which aspect this is, such as `Ready`.
    pub r#type: &'a str,
    /// Usually `True`, `False` or `Unknown`.
    pub status: &'a str,
    /// The cause as one word, for programs.
    pub reason: Option<&'a str>,
    /// The details, for people.
    pub message: Option<&'a str>,
    /// When `status` last changed, as written.
    pub last_transition_time: Option<&'a str>,
    /// The generation that this was worked out from: the condition's own, or else that of the struct
    /// which holds it.
    pub observed_generation: Option<i64>,
    pub(super) last_update_time: Option<&'a str>,
    generation: Option<i64>,
}

impl ConditionView<'_> {
    /// Whether the status is `True`.
    pub fn is_true(&self) -> bool {
        self.status == "True"
    }

    /// Whether the status is `False`, which `Unknown` is not.
    pub fn is_false(&self) -> bool {
        self.status == "False"
    }

    /// Whether it is known to describe the Resource's present spec.
    ///
    /// This is false if the controller reports no observed generation. It is false too for a condition
    /// taken from a nested struct, which doesn't know the generation: use
    /// [`is_current_for`](Self::is_current_for) there.
    pub fn is_current(&self) -> bool {
        self.generation.is_some_and(|generation| self.is_current_for(generation))
    }

    /// Whether it was worked out from this `metadata.generation` or a later one.
    pub fn is_current_for(&self, generation: i64) -> bool {
        self.observed_generation >= Some(generation)
    }
}

/// Looks in the `conditions` of a struct, or in those of a Resource's status.
pub fn find_condition<'a>(object: &'a dyn Struct, r#type: &str) -> Option<ConditionView<'a>> {
    let is_root = object.parts().0.flags.header.is_some();
    let status = member(object, "status").and_then(as_object).filter(|_| is_root);
    status.into_iter().chain([object]).find_map(|holder| {
        let View::List(conditions) = member(holder, CONDITIONS)? else { return None };
        let condition = conditions.items().filter_map(as_object).find(|item| text(*item, "type") == Some(r#type))?;
        Some(ConditionView {
            r#type: text(condition, "type")?,
            status: text(condition, "status").unwrap_or_default(),
            reason: text(condition, "reason"),
            message: text(condition, "message"),
            last_transition_time: text(condition, LAST_TRANSITION_TIME),
            observed_generation: [condition, holder].into_iter().find_map(generation_in),
            last_update_time: text(condition, LAST_UPDATE_TIME),
            generation: generation_of(object),
        })
    })
}

/// The struct that holds a root's conditions.
pub(super) fn holder_of(root: &dyn Struct, is_in_status: bool) -> Option<&dyn Struct> {
    if is_in_status { as_object(member(root, "status")?) } else { Some(root) }
}

/// The `observedGeneration` of a condition or of its holder.
pub(super) fn generation_in(object: &dyn Struct) -> Option<i64> {
    integer(object, OBSERVED_GENERATION)
}

/// Only a root knows its generation.
pub(super) fn generation_of(object: &dyn Struct) -> Option<i64> {
    let metadata = object.parts().0.flags.header.and(member(object, METADATA));
    integer(as_object(metadata?)?, "generation")
}

/// The JSON of a struct's own conditions, also if they were kept as a value that doesn't fit.
/// It is `None` if they cannot be written, as when one holds a NaN.
pub(super) fn conditions_of(holder: &dyn Struct) -> Option<Vec<Value>> {
    let kept = || holder.parts().1.get(CONDITIONS).cloned();
    match member(holder, CONDITIONS).map(serde_json::to_value).transpose().ok()?.or_else(kept) {
        Some(Value::Array(items)) => Some(items),
        _ => Some(Vec::new()),
    }
}

pub(crate) fn status_text(status: &Value) -> Option<&str> {
    status.as_bool().map(boolean_text).or(status.as_str())
}

fn boolean_text(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
}

fn as_object(value: View<'_>) -> Option<&dyn Struct> {
    match value.unless_null()? {
        View::Struct(object) => Some(object),
        _ => None,
    }
}

fn text<'a>(object: &'a dyn Struct, key: &str) -> Option<&'a str> {
    match member(object, key)? {
        View::Bool(holds) => Some(boolean_text(holds)),
        value => value.as_str(),
    }
}

fn integer(object: &dyn Struct, key: &str) -> Option<i64> {
    match member(object, key)? {
        View::Integer(integer) => Some(integer),
        other => as_generation(&other.to_json()),
    }
}

/// Some schemas hold a generation as text.
pub(crate) fn as_generation(json: &Value) -> Option<i64> {
    json.as_i64().or_else(|| json.as_str()?.parse().ok())
}
