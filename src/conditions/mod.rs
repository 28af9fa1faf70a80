//! Reading and setting conditions, whichever of their many spellings a schema uses.

mod generation;
mod set;
mod update;
mod view;

use crds_schema::status::{CONDITIONS, OBSERVED_GENERATION};
pub(crate) use generation::Reports;
pub use set::{ConditionRules, set_condition, with_condition};
pub use update::ConditionUpdate;
pub use view::{ConditionView, find_condition};
pub(crate) use view::{as_generation, status_text};

/// The condition that sums up the others.
pub(crate) const READY: &str = "Ready";

const LAST_TRANSITION_TIME: &str = "lastTransitionTime";
const LAST_UPDATE_TIME: &str = "lastUpdateTime";
