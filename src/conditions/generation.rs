//! Where conditions have no generation of their own, that of the struct which holds them stands for all of them.

use serde_json::Value;

use super::view::generation_in;
use super::{OBSERVED_GENERATION, deciding_type};
use crate::walk::{Slot, Struct, member, read_field};
use crate::{ConditionStatus, ConditionUpdate};

/// Which of a struct's conditions the caller has set.
#[derive(Clone, Default)]
pub(crate) struct Reports {
    /// The type of each, with the generation that it was for.
    set: Vec<(String, Option<i64>)>,
    /// The conditions of the live object that the caller has not set. A Patch that holds one, as an extract does, only
    /// passes it along.
    pub others: Vec<Value>,
}

impl Reports {
    pub(super) fn add(&mut self, update: &ConditionUpdate, live: Option<Vec<Value>>) {
        self.set.retain(|(r#type, _)| *r#type != update.r#type);
        self.set.push((update.r#type.clone(), update.observed_generation));
        self.others = live.unwrap_or_else(|| std::mem::take(&mut self.others));
        self.others.retain(|other| self.set.iter().all(|(r#type, _)| other["type"] != r#type.as_str()));
    }

    fn cover(&self, conditions: &[Value], generation: i64) -> bool {
        let is_set = |it: &Value| self.set.iter().any(|(r#type, at)| it["type"] == **r#type && *at == Some(generation));
        self.others.is_empty() && conditions.iter().all(is_set)
    }
}

/// Raises the holder's generation if that makes no stale condition look current, and tells whether it changed.
///
/// That is so once all conditions have been set. The one that decides readiness raises it too when it is true, since it says
/// that the others hold, and a wait would otherwise never end while another controller has a condition there.
pub(super) fn observe(
    holder: &mut dyn Struct,
    update: &ConditionUpdate,
    conditions: &[Value],
    live: Option<i64>,
) -> bool {
    let (table, unknown) = holder.parts();
    let (Some(index), Some(generation)) = (table.index_of(OBSERVED_GENERATION), update.observed_generation) else {
        return false;
    };
    let others = unknown.reports().map_or(&[][..], |reports| &reports.others);
    let decides =
        deciding_type(conditions.iter().chain(others)).is_some_and(|it| it.eq_ignore_ascii_case(&update.r#type));
    let is_all = (decides && update.status == ConditionStatus::True)
        || unknown.reports().is_some_and(|reports| reports.cover(conditions, generation));
    // An apply that left the field out would remove it.
    let wanted = if is_all { Some(generation) } else { live.filter(|_| member(holder, OBSERVED_GENERATION).is_none()) };
    let Some(wanted) = wanted.filter(|&wanted| generation_in(holder) != Some(wanted)) else { return false };
    let json = spelled_for(&holder.open(index), wanted);
    read_field(holder, index, &json);
    true
}

/// Some schemas hold a generation as text.
pub(super) fn spelled_for(slot: &Slot<'_>, generation: i64) -> Value {
    if matches!(slot, Slot::Text(_)) { generation.to_string().into() } else { generation.into() }
}
