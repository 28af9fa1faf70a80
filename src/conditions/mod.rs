//! Reading and setting conditions, whichever of their many spellings a schema uses.

mod update;
mod view;

pub use update::{ConditionUpdate, set_condition, with_condition};
pub use view::{ConditionView, find_condition, has_condition, is_ready};

const CONDITIONS: &str = "conditions";
const LAST_TRANSITION_TIME: &str = "lastTransitionTime";
const LAST_UPDATE_TIME: &str = "lastUpdateTime";
const OBSERVED_GENERATION: &str = "observedGeneration";
