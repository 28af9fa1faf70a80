//! What the generator would tell `object!` of these types.

use super::{Condition, ConditionPatch, ConditionStatus, LabelSelectorRequirement};

crate::__literal_checks! {
    true
    [
        has_key { crds_macro::text_number!("key") } "missing field `key` in `{Struct}`"
        has_last_transition_time { crds_macro::text_number!("last_transition_time") }
            "missing field `last_transition_time` in `{Struct}`"
        has_message { crds_macro::text_number!("message") } "missing field `message` in `{Struct}`"
        has_operator { crds_macro::text_number!("operator") } "missing field `operator` in `{Struct}`"
        has_reason { crds_macro::text_number!("reason") } "missing field `reason` in `{Struct}`"
        has_status { crds_macro::text_number!("status") } "missing field `status` in `{Struct}`"
        has_type { crds_macro::text_number!("type") } "missing field `r#type` in `{Struct}`"
    ]
    [
        Condition [has_last_transition_time A has_message B has_reason C has_status D has_type E] []
        ConditionPatch [has_type A] []
        LabelSelectorRequirement [has_key A has_operator B] []
    ]
    [
        ConditionStatus "`ConditionStatus` does not list this value" "it lists \"False\", \"True\", \"Unknown\""
        [
            { crds_macro::text_number!("False") }
            { crds_macro::text_number!("True") }
            { crds_macro::text_number!("Unknown") }
        ]
    ]
}
