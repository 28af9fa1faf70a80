use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;

use super::ordered_struct;
use crate::UnknownFields;
use crate::setter::{list, map, setters};

/// Selects objects by their labels. Every part must match, so an empty selector matches all objects.
///
/// It stands wherever a schema has exactly Kubernetes' `LabelSelector`. Unlike k8s-openapi's, it
/// keeps unknown fields; converting to that one drops them.
pub struct LabelSelector {
    /// Tests of single labels.
    pub match_expressions: Option<Vec<LabelSelectorRequirement>>,
    /// Labels that must have exactly these values.
    pub match_labels: Option<BTreeMap<String, String>>,
    /// Fields that the schema doesn't know.
    pub unknown_fields: UnknownFields,
}

ordered_struct! {
    LabelSelector "LabelSelector match_expressions match_labels"
    "OO" ["matchExpressions", "matchLabels"] [Flags::PLAIN]
    0 match_expressions plain [None]
    1 match_labels plain [None]
}

setters!(LabelSelector {
    with_match_expressions(match_expressions "matchExpressions": impl IntoIterator<Item = LabelSelectorRequirement>)
        => list::<LabelSelectorRequirement>(match_expressions),
    with_match_labels(match_labels "matchLabels": impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>)
        => map::<String>(match_labels),
});

/// A test of one label or field, in a selector.
pub struct LabelSelectorRequirement {
    /// The label to test.
    pub key: String,
    /// How to test it: for labels, `In`, `NotIn`, `Exists` or `DoesNotExist`.
    pub operator: String,
    /// What to compare it with, for the operators that compare.
    pub values: Option<Vec<String>>,
    /// Fields that the schema doesn't know.
    pub unknown_fields: UnknownFields,
}

ordered_struct! {
    LabelSelectorRequirement "LabelSelectorRequirement key operator values"
    "RRO" ["key", "operator", "values"] [Flags::PLAIN]
    0 key plain [Default::default()]
    1 operator plain [Default::default()]
    2 values plain [None]
}

impl LabelSelectorRequirement {
    /// Takes the required fields.
    pub fn new(key: impl Into<String>, operator: impl Into<String>) -> Self {
        Self::default().with_key(key).with_operator(operator)
    }
}

setters!(LabelSelectorRequirement {
    with_key(key "key": impl Into<String>) => key.into(),
    with_operator(operator "operator": impl Into<String>) => operator.into(),
    with_values(values "values": impl IntoIterator<Item = impl Into<String>>) => list::<String>(values),
});

impl From<meta::LabelSelector> for LabelSelector {
    fn from(meta::LabelSelector { match_expressions, match_labels }: meta::LabelSelector) -> Self {
        Self { match_expressions: match_expressions.map(list), match_labels, unknown_fields: UnknownFields::new() }
    }
}

impl From<LabelSelector> for meta::LabelSelector {
    fn from(LabelSelector { match_expressions, match_labels, .. }: LabelSelector) -> Self {
        Self { match_expressions: match_expressions.map(list), match_labels }
    }
}

impl From<meta::LabelSelectorRequirement> for LabelSelectorRequirement {
    fn from(meta::LabelSelectorRequirement { key, operator, values }: meta::LabelSelectorRequirement) -> Self {
        Self { key, operator, values, unknown_fields: UnknownFields::new() }
    }
}

impl From<LabelSelectorRequirement> for meta::LabelSelectorRequirement {
    fn from(LabelSelectorRequirement { key, operator, values, .. }: LabelSelectorRequirement) -> Self {
        Self { key, operator, values }
    }
}
