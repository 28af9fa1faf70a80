//! Keeps the values of Secrets out of reports.

use crds_schema::{Step, secret_values};
use kube::Error;
use serde_json::Value;

pub(super) fn holds_secrets(object: &Value) -> bool {
    (object["apiVersion"] == "v1" && object["kind"] == "Secret") || !secret_values(object).is_empty()
}

/// Puts a placeholder in place of each value. Equal values get equal ones, so that a comparison still shows what changed.
pub(super) fn hide_values(objects: &mut [Value; 2]) {
    let mut distinct = Vec::new();
    for object in objects {
        let paths: Vec<_> = secret_values(object).into_iter().map(|(path, _)| path).collect();
        for path in paths {
            let value = Step::follow(&path, object);
            let number = distinct.iter().position(|it| it == value).unwrap_or(distinct.len());
            let secret = std::mem::replace(value, format!("(hidden {})", number + 1).into());
            distinct.extend((number == distinct.len()).then_some(secret));
        }
    }
}

/// The server, or a webhook, may quote what it refuses. Only its words on conflicts and on RBAC are known not to.
pub(super) fn explain(error: &Error, sent: &Value) -> String {
    let Error::Api(status) = error else { return error.to_string() };
    let quotes_nothing = matches!(status.code, 404 | 409 | 429) || status.message.contains(" is forbidden: User ");
    if (quotes_nothing && !status.message.contains("webhook")) || !holds_secrets(sent) {
        return status.message.clone();
    }
    let causes = status.details.iter().flat_map(|details| &details.causes).filter(|cause| !cause.field.is_empty());
    let causes: String = causes.map(|cause| format!(", {} at {}", cause.reason, cause.field)).collect();
    format!(
        "the server refused it with the code {}{causes}; its words are withheld, since they may quote a secret",
        status.code
    )
}

pub(super) fn unreadable(live: &Value, error: &serde_json::Error) -> String {
    let why = if holds_secrets(live) { String::new() } else { format!(": {error}") };
    format!("the type of its test cannot read it{why}")
}
