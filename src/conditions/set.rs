//! Setting a condition in a generated struct.

use serde_json::{Map, Value};

use super::generation::{observe, spelled_for};
use super::times::HEARTBEATS;
use super::view::{conditions_of, generation_in, generation_of, holder_of, status_text};
use super::{CONDITIONS, ConditionUpdate, LAST_TRANSITION_TIME, LAST_UPDATE_TIME, Likeness, OBSERVED_GENERATION};
use crate::walk::{Presence, Slot, Struct, read_field};
use crate::{ConditionStatus, CustomResource, DateTime, ResourcePatch};

/// What a struct's schema says of its conditions, beyond their type.
#[derive(Clone, Copy)]
pub struct ConditionRules {
    /// Whether they are in the struct's `status`, and not in the struct itself.
    pub is_in_status: bool,
    /// False without a status subresource, where writing a generation raises the object's own past it.
    pub has_generation: bool,
    /// Whether Kubernetes' own limits apply, which its documents don't state.
    pub is_built_in: bool,
    /// In characters.
    pub max_message: u32,
    /// In characters.
    pub max_reason: u32,
}

/// Sets a condition of a struct, or of a root's status, and tells whether that changed anything.
pub fn set_condition(value: &mut dyn Struct, mut update: ConditionUpdate, rules: ConditionRules) -> bool {
    update.observed_generation = update.observed_generation.or_else(|| generation_of(value));
    set(value, update, rules, None)
}

/// Sets a condition of a Patch, with the earlier condition and the generation of the object that it is for.
pub fn with_condition<P: ResourcePatch>(
    mut patch: P,
    live: &P::Resource,
    mut update: ConditionUpdate,
    rules: ConditionRules,
) -> P {
    let live = (P::Resource::AS_STRUCT.shared)(live);
    update.observed_generation = update.observed_generation.or_else(|| generation_of(live));
    set((P::AS_STRUCT.exclusive)(&mut patch), update, rules, holder_of(live, rules.is_in_status));
    patch
}

fn set(value: &mut dyn Struct, mut update: ConditionUpdate, rules: ConditionRules, live: Option<&dyn Struct>) -> bool {
    update.observed_generation = update.observed_generation.filter(|_| rules.has_generation);
    for (text, max) in [(&mut update.message, rules.max_message), (&mut update.reason, rules.max_reason)] {
        text.truncate(text.char_indices().nth(max as usize).map_or(text.len(), |(end, _)| end));
    }
    if rules.is_built_in {
        update.cut_to_kubernetes_limits();
    }
    match value.parts().0.index_of("status").filter(|_| rules.is_in_status).map(|index| value.open(index)) {
        Some(Slot::Struct(status)) => set_in_holder(status, update, live),
        _ => set_in_holder(value, update, live),
    }
}

fn set_in_holder(holder: &mut dyn Struct, mut update: ConditionUpdate, live: Option<&dyn Struct>) -> bool {
    let Some(list_index) = holder.parts().0.index_of(CONDITIONS) else { return false };
    let Some(before) = conditions_of(holder) else { return false };
    let (live_conditions, mut items) = (live.and_then(conditions_of), before.clone());
    let is_it = |item: &Value| item["type"] == update.r#type.as_str();
    let position = items.iter().position(is_it).unwrap_or(items.len());
    let earlier = (live_conditions.iter().flatten().find(|item| is_it(item)).cloned())
        .or_else(|| update.earlier.take())
        .or_else(|| items.get(position).cloned());
    items.resize(items.len().max(position + 1), Map::new().into());

    // An empty item shows which fields this schema's conditions have. The list is written anew below.
    let Slot::List(list) = holder.open(list_index) else { return false };
    let Slot::Struct(blank) = list.push() else { return false };
    write_fields(&mut items[position], &update, &earlier.unwrap_or_default(), blank);
    let has_own_generation = blank.parts().0.index_of(OBSERVED_GENERATION).is_some();
    read_field(holder, list_index, &items.clone().into());

    if let Some(unknown) = holder.unknown_fields_mut() {
        unknown.reports_mut().add(&update, live_conditions);
    }
    let is_observed = !has_own_generation && observe(holder, &update, &items, live.and_then(generation_in));
    is_observed || conditions_of(holder) != Some(before)
}

/// Writes those fields of a condition that `blank` has.
fn write_fields(item: &mut Value, update: &ConditionUpdate, earlier: &Value, blank: &mut dyn Struct) {
    let table = blank.parts().0;
    let is_boolean = table.index_of("status").is_some_and(|index| matches!(blank.open(index), Slot::Bool(_)));
    let status = if is_boolean { (update.status == ConditionStatus::True).into() } else { update.status.clone() };
    let says =
        |key: &str, text: &str| table.index_of(key).is_none() || earlier[key].as_str().unwrap_or_default() == text;
    let likeness = Likeness {
        has_same_status: status_text(&earlier["status"]) == Some(status.as_str()),
        has_same_words: says("reason", &update.reason) && says("message", &update.message),
    };
    let now = Value::from(DateTime::now().as_str());
    let time = |key: &str| earlier.get(key).filter(|it| likeness.keeps(key) && it.is_string()).unwrap_or(&now).clone();

    for (index, &key) in table.field_keys().iter().enumerate() {
        let is_optional = matches!(table.presence(index), Presence::Optional | Presence::Nullable);
        // Empty text is left out, as Go does, since a schema may refuse it.
        let is_omitted = table.presence(index) == Presence::Optional && item.get(key).is_none_or(|held| held != "");
        let text = |text: &str| if text.is_empty() && is_omitted { Value::Null } else { text.into() };
        item[key] = match key {
            "type" => text(&update.r#type),
            "status" if is_boolean => (status == ConditionStatus::True).into(),
            "status" => text(status.as_str()),
            "reason" => text(&update.reason),
            "message" => text(&update.message),
            OBSERVED_GENERATION => update.observed_generation.map(|it| spelled_for(&blank.open(index), it)).into(),
            LAST_TRANSITION_TIME | LAST_UPDATE_TIME => time(key),
            _ if HEARTBEATS.contains(&key) && !is_optional => time(key),
            _ => continue,
        };
    }
}
