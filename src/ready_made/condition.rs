use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use k8s_openapi::jiff;

use super::ordered_struct;
use crate::setter::setters;
use crate::walk::into_patch;
use crate::{DateTime, UnknownFields};

/// One aspect of an object's state, as its controller reports it.
///
/// It stands wherever a schema has exactly Kubernetes' `Condition`. Unlike k8s-openapi's, it keeps
/// unknown fields and the text of its time; converting to that one drops them.
pub struct Condition {
    /// When `status` last changed.
    pub last_transition_time: DateTime,
    /// The details, for people. It may be empty.
    pub message: String,
    /// The `metadata.generation` that this was worked out from.
    pub observed_generation: Option<i64>,
    /// The cause as one CamelCase word, for programs.
    pub reason: String,
    /// Whether the condition holds.
    pub status: ConditionStatus,
    /// Which aspect this is, such as `Ready`.
    pub r#type: String,
    /// Fields that the schema doesn't know.
    pub unknown_fields: UnknownFields,
}

ordered_struct! {
    Condition "Condition last_transition_time message observed_generation reason status type"
    "RRORRR" ["lastTransitionTime", "message", "observedGeneration", "reason", "status", "type"] [Flags::PLAIN]
    0 last_transition_time plain [Default::default()]
    1 message plain [Default::default()]
    2 observed_generation plain [None]
    3 reason plain [Default::default()]
    4 status plain [Default::default()]
    5 r#type plain [Default::default()]
}

/// A [`Condition`] in a server-side apply, where the list is keyed by `type`.
pub struct ConditionPatch {
    /// See [`Condition::last_transition_time`].
    pub last_transition_time: Option<DateTime>,
    /// See [`Condition::message`].
    pub message: Option<String>,
    /// See [`Condition::observed_generation`].
    pub observed_generation: Option<i64>,
    /// See [`Condition::reason`].
    pub reason: Option<String>,
    /// See [`Condition::status`].
    pub status: Option<ConditionStatus>,
    /// Which aspect this is, such as `Ready`.
    pub r#type: String,
    /// Fields that the schema doesn't know.
    pub unknown_fields: UnknownFields,
}

ordered_struct! {
    ConditionPatch "ConditionPatch last_transition_time message observed_generation reason status type"
    "EEOEER" ["lastTransitionTime", "message", "observedGeneration", "reason", "status", "type"] [Flags::LENIENT]
    0 last_transition_time plain [None]
    1 message plain [None]
    2 observed_generation plain [None]
    3 reason plain [None]
    4 status plain [None]
    5 r#type plain [Default::default()]
}

impl Condition {
    /// Takes the required fields.
    pub fn new(
        last_transition_time: impl Into<DateTime>,
        message: impl Into<String>,
        reason: impl Into<String>,
        status: ConditionStatus,
        r#type: impl Into<String>,
    ) -> Self {
        let condition = Self::default().with_last_transition_time(last_transition_time);
        condition.with_message(message).with_reason(reason).with_status(status).with_type(r#type)
    }
}

impl ConditionPatch {
    /// Takes the key.
    pub fn new(r#type: impl Into<String>) -> Self {
        Self::default().with_type(r#type)
    }
}

macro_rules! condition_setters {
    ($($name:ident),*) => {$(
        setters!($name {
            with_last_transition_time(last_transition_time "lastTransitionTime": impl Into<DateTime>) => last_transition_time.into(),
            with_message(message "message": impl Into<String>) => message.into(),
            with_observed_generation(observed_generation "observedGeneration": i64) => observed_generation,
            with_reason(reason "reason": impl Into<String>) => reason.into(),
            with_status(status "status": ConditionStatus) => status,
            with_type(r#type "type": impl Into<String>) => r#type.into(),
        });
    )*};
}

condition_setters!(Condition, ConditionPatch);

/// Whether a condition holds.
#[derive(Clone, Debug)]
pub enum ConditionStatus {
    /// It doesn't.
    False,
    /// It does.
    True,
    /// The controller cannot tell.
    Unknown,
    /// A value that the schema doesn't list.
    Other(String),
}

crate::__enum! { ConditionStatus False "False", True "True", Unknown "Unknown", }

impl From<bool> for ConditionStatus {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl From<Condition> for ConditionPatch {
    fn from(condition: Condition) -> Self {
        into_patch(condition)
    }
}

impl From<meta::Condition> for Condition {
    fn from(condition: meta::Condition) -> Self {
        let meta::Condition { last_transition_time, message, observed_generation, reason, status, type_ } = condition;
        Self { observed_generation, ..Self::new(last_transition_time, message, reason, status.into(), type_) }
    }
}

impl From<meta::Condition> for ConditionPatch {
    fn from(condition: meta::Condition) -> Self {
        Condition::from(condition).into()
    }
}

/// Fails if `last_transition_time` is no time, as when it was missing.
impl TryFrom<Condition> for meta::Condition {
    type Error = jiff::Error;

    fn try_from(condition: Condition) -> Result<Self, jiff::Error> {
        Ok(Self {
            last_transition_time: condition.last_transition_time.try_into()?,
            message: condition.message,
            observed_generation: condition.observed_generation,
            reason: condition.reason,
            status: condition.status.to_string(),
            type_: condition.r#type,
        })
    }
}
