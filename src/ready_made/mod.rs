//! The types that generated code uses where a schema has one of Kubernetes' own shapes.

mod condition;
mod date_time;
mod int_or_string;
mod label_selector;

pub use condition::{Condition, ConditionPatch, ConditionStatus};
pub use date_time::DateTime;
pub use int_or_string::IntOrString;
pub use label_selector::{LabelSelector, LabelSelectorRequirement};

// With the feature, they have these like every other struct.
#[cfg(not(feature = "ord"))]
const _: () = {
    crate::__order!(Condition);
    crate::__order!(ConditionPatch);
    crate::__order!(LabelSelector);
    crate::__order!(LabelSelectorRequirement);
};
