//! The types that generated code uses where a schema has one of Kubernetes' own shapes.

mod condition;
mod date_time;
mod int_or_string;
mod label_selector;
mod literal_checks;

pub use condition::{Condition, ConditionPatch, ConditionStatus};
pub use date_time::DateTime;
pub use int_or_string::IntOrString;
pub use label_selector::{LabelSelector, LabelSelectorRequirement};

/// `__struct!`, and the traits that other structs have only with the feature `ord`.
macro_rules! ordered_struct {
    (
        $name:ident $names:literal $presence:literal $keys:tt $flags:tt
        $($index:literal $field:ident $access:ident $default:tt)*
    ) => {
        crate::__struct!($name $names $presence $keys $flags $($index $field $access $default)*);
        crate::__feature_ord!(named: [Eq Hash PartialOrd Ord] [$name $($field $access)*]);
    };
}

use ordered_struct;
