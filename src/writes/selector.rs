use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use kube::core::{ParseExpressionError, Selector};

use crate::{LabelSelector, UnknownFieldPaths};

/// Fails for an operator that kube doesn't know, and for an unknown field, without which it might select more.
impl TryFrom<LabelSelector> for Selector {
    type Error = ParseExpressionError;

    fn try_from(selector: LabelSelector) -> Result<Self, ParseExpressionError> {
        match selector.unknown_field_paths().first() {
            Some(path) => Err(ParseExpressionError(format!("{path}: a selector has no such field"))),
            None => meta::LabelSelector::from(selector).try_into(),
        }
    }
}

impl TryFrom<&LabelSelector> for Selector {
    type Error = ParseExpressionError;

    fn try_from(selector: &LabelSelector) -> Result<Self, ParseExpressionError> {
        selector.clone().try_into()
    }
}
