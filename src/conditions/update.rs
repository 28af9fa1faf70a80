use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use serde_json::{Value, json};

use super::{ConditionView, LAST_TRANSITION_TIME, LAST_UPDATE_TIME};
use crate::{ConditionStatus, DateTime};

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
    pub(super) r#type: String,
    pub(super) status: ConditionStatus,
    pub(super) reason: String,
    pub(super) message: String,
    pub(super) observed_generation: Option<i64>,
    /// The condition as the server holds it, where the struct that is updated doesn't.
    pub(super) earlier: Option<Value>,
}

impl ConditionUpdate {
    /// The status is a `bool` or a [`ConditionStatus`], and the reason one CamelCase word.
    pub fn new(r#type: impl Into<String>, status: impl Into<ConditionStatus>, reason: impl Into<String>) -> Self {
        let (r#type, status, reason) = (r#type.into(), status.into(), reason.into());
        Self { r#type, status, reason, message: String::new(), observed_generation: None, earlier: None }
    }

    /// Sets the details, for people. Text past the schema's `maxLength` is cut off.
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
    pub fn set_in(mut self, conditions: &mut Vec<meta::Condition>) -> bool {
        self.cut_to_kubernetes_limits();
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

    /// The server holds the conditions of its own kinds to these sizes, in bytes.
    pub(super) fn cut_to_kubernetes_limits(&mut self) {
        for (text, max) in [(&mut self.message, 32 * 1024), (&mut self.reason, 1024)] {
            text.truncate((0..=text.len().min(max)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0));
        }
    }
}
