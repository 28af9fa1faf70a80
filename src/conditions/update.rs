use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use serde_json::{Map, Value, json};

use super::view::{conditions_of, generation_of, status_text};
use super::{CONDITIONS, ConditionView, LAST_TRANSITION_TIME, LAST_UPDATE_TIME, OBSERVED_GENERATION};
use crate::walk::{Presence, Slot, Struct, Table, member, read_field};
use crate::{ConditionStatus, CustomResource, DateTime, ResourcePatch};

/// What a controller has just found out, for `set_condition` and `with_condition`.
///
/// Those fill in the rest. They keep `lastTransitionTime` while the status stays the same, so that reporting the
/// same thing again changes nothing, and they write only the fields that the schema's conditions have.
///
/// ```
/// use crds::ConditionUpdate;
///
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// let mut set = ListenerSet::default();
/// set.metadata.generation = Some(3);
/// let accepted = ConditionUpdate::new("Accepted", true, "Accepted").with_message("All is well.");
/// assert!(set.set_condition(accepted.clone()));
/// assert!(!set.set_condition(accepted));
/// assert!(set.condition("Accepted").is_some_and(|it| it.is_true() && it.is_current()));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ConditionUpdate {
    r#type: String,
    status: ConditionStatus,
    reason: String,
    message: String,
    observed_generation: Option<i64>,
    /// The condition as the server holds it, where the struct that is updated doesn't.
    earlier: Option<Value>,
}

impl ConditionUpdate {
    /// The status is a `bool` or a [`ConditionStatus`], and the reason one CamelCase word.
    pub fn new(r#type: impl Into<String>, status: impl Into<ConditionStatus>, reason: impl Into<String>) -> Self {
        let (r#type, status, reason) = (r#type.into(), status.into(), reason.into());
        Self { r#type, status, reason, message: String::new(), observed_generation: None, earlier: None }
    }

    /// Sets the details, for people.
    pub fn with_message(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }

    /// Sets the generation that this was worked out from. A Resource fills in its own, but a nested struct cannot.
    pub fn with_observed_generation(self, generation: i64) -> Self {
        Self { observed_generation: Some(generation), ..self }
    }

    /// Names the condition that this one follows, for a nested Patch that is built anew on each pass.
    pub fn after(self, earlier: Option<ConditionView<'_>>) -> Self {
        let earlier = earlier.map(|it| {
            json!({
                "status": it.status, "reason": it.reason, "message": it.message,
                LAST_TRANSITION_TIME: it.last_transition_time, LAST_UPDATE_TIME: it.last_update_time,
            })
        });
        Self { earlier, ..self }
    }

    /// Sets it among k8s-openapi's conditions, as the status of a derived resource holds them, and tells whether
    /// that changed anything.
    pub fn set_in(self, conditions: &mut Vec<meta::Condition>) -> bool {
        let index = conditions.iter().position(|condition| condition.type_ == self.r#type);
        let earlier = index.map(|index| &conditions[index]);
        let since = earlier.filter(|earlier| self.status == *earlier.status).map(|it| it.last_transition_time.clone());
        let condition = meta::Condition {
            last_transition_time: since.unwrap_or_else(|| meta::Time(DateTime::whole_seconds_now())),
            message: self.message,
            observed_generation: self.observed_generation,
            reason: self.reason,
            status: self.status.to_string(),
            type_: self.r#type,
        };
        let is_changed = earlier != Some(&condition);
        match index {
            Some(index) => conditions[index] = condition,
            None => conditions.push(condition),
        }
        is_changed
    }

    /// Every field that a condition may have, given the one that it replaces.
    fn fields(&self, stored: Option<&Value>, declared: &Table) -> [(&'static str, Value); 7] {
        let earlier = self.earlier.as_ref().or(stored).unwrap_or(&Value::Null);
        let holds = status_text(&earlier["status"]) == Some(self.status.as_str());
        let says = |key: &str, text: &str| {
            declared.index_of(key).is_none() || earlier[key].as_str().unwrap_or_default() == text
        };
        let is_same = holds && says("reason", &self.reason) && says("message", &self.message);
        let now = Value::from(DateTime::now().as_str());
        let time =
            |key: &str, is_kept: bool| earlier.get(key).filter(|it| is_kept && it.is_string()).unwrap_or(&now).clone();
        [
            ("type", self.r#type.as_str().into()),
            ("status", self.status.as_str().into()),
            ("reason", self.reason.as_str().into()),
            ("message", self.message.as_str().into()),
            (OBSERVED_GENERATION, self.observed_generation.into()),
            (LAST_TRANSITION_TIME, time(LAST_TRANSITION_TIME, holds)),
            (LAST_UPDATE_TIME, time(LAST_UPDATE_TIME, is_same)),
        ]
    }
}

/// Sets a condition of a struct, or of a root's status, and tells whether that changed anything.
pub fn set_condition(value: &mut dyn Struct, mut update: ConditionUpdate, is_in_status: bool) -> bool {
    update.observed_generation = update.observed_generation.or_else(|| generation_of(value));
    match value.parts().0.index_of("status").filter(|_| is_in_status) {
        Some(index) if let Slot::Struct(status) = value.open(index) => set_in_holder(status, update),
        _ => set_in_holder(value, update),
    }
}

/// The same for a Patch, with the earlier condition and the generation of the object that it is for.
pub fn with_condition<P: ResourcePatch>(
    mut patch: P,
    live: &P::Resource,
    update: ConditionUpdate,
    is_in_status: bool,
) -> P {
    let observed_generation = update.observed_generation.or(k8s_openapi::Metadata::metadata(live).generation);
    let earlier = live.condition(&update.r#type);
    let update = ConditionUpdate { observed_generation, ..update }.after(earlier);
    set_condition((P::ERASER.exclusive)(&mut patch), update, is_in_status);
    patch
}

fn set_in_holder(holder: &mut dyn Struct, mut update: ConditionUpdate) -> bool {
    let table = holder.parts().0;
    let Some(list_index) = table.index_of(CONDITIONS) else { return false };
    let Some(before) = conditions_of(holder) else { return false };
    // An empty item shows which fields this schema's conditions have. The list is written anew below.
    let Slot::List(list) = holder.open(list_index) else { return false };
    let Slot::Struct(blank) = list.push() else { return false };
    let declared = blank.parts().0;
    let is_boolean = declared.index_of("status").is_some_and(|index| matches!(blank.open(index), Slot::Bool(_)));
    if is_boolean {
        update.status = (update.status == ConditionStatus::True).into();
    }

    let mut items = before.clone();
    let position = items.iter().position(|item| item["type"] == update.r#type.as_str());
    let fields = update.fields(position.map(|position| &items[position]), declared);
    let item = match position {
        Some(position) => &mut items[position],
        None => items.push_mut(Map::new().into()),
    };
    for (key, value) in fields {
        let Some(presence) = declared.index_of(key).map(|index| declared.presence(index)) else { continue };
        item[key] = match key {
            "status" if is_boolean => (value == "True").into(),
            // Left out, as Go does, since a schema may refuse empty text.
            _ if value == "" && presence == Presence::Optional && item[key] != "" => Value::Null,
            _ => value,
        };
    }
    read_field(holder, list_index, &items.into());
    let mut is_changed = conditions_of(holder) != Some(before);

    // Where conditions have no generation of their own, that of their holder stands for it.
    if let (None, Some(index), Some(generation)) =
        (declared.index_of(OBSERVED_GENERATION), table.index_of(OBSERVED_GENERATION), update.observed_generation)
    {
        is_changed |= member(holder, OBSERVED_GENERATION).is_none_or(|held| held.to_json() != generation);
        read_field(holder, index, &generation.into());
    }
    is_changed
}
