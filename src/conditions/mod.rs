//! Reading and setting conditions, whichever of their many spellings a schema uses.

mod generation;
mod set;
mod times;
mod update;
mod view;

use crds_schema::SUCCESSES;
use crds_schema::status::{CONDITIONS, OBSERVED_GENERATION};
pub(crate) use generation::Reports;
use serde_json::Value;
pub use set::{ConditionRules, set_condition, with_condition};
pub(crate) use times::Likeness;
pub use update::ConditionUpdate;
pub use view::{ConditionView, find_condition};
pub(crate) use view::{as_generation, status_text};

/// The condition that sums up the others.
pub(crate) const READY: &str = "Ready";

/// The type of the condition that decides whether an object with these is ready.
pub(crate) fn deciding_type<'a>(conditions: impl Iterator<Item = &'a Value> + Clone) -> Option<&'static str> {
    SUCCESSES.into_iter().find(|r#type| conditions.clone().any(|it| has_type(it, r#type)))
}

/// kubectl ignores the case of a type.
pub(crate) fn has_type(condition: &Value, r#type: &str) -> bool {
    condition["type"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(r#type))
}

const LAST_TRANSITION_TIME: &str = "lastTransitionTime";
const LAST_UPDATE_TIME: &str = "lastUpdateTime";
