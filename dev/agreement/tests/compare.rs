//! What it means to agree with the server.

use std::sync::LazyLock;

use crds_validate::{KubeVersion, Reason, Validator, Violations};
use regex::Regex;
use serde_json::Value;

/// The server's answer to a request.
#[derive(Debug)]
pub enum Answer {
    /// With the object as it would be stored.
    Accepted(Value),
    /// With its causes.
    Refused(Vec<Value>),
}

/// The release of the server that these tests run, and of the one whose answers were recorded.
const TESTED_RELEASE: KubeVersion = KubeVersion::V1_34;

pub fn on_this_release(verdict: Result<(), Violations>) -> Result<(), Violations> {
    verdict.or_else(|all| all.on(TESTED_RELEASE))
}

/// Whether we say that a release installs the CRD, which it does with a bound that refuses every value.
pub fn installs_on(version: KubeVersion, crd: &Value) -> Result<(), Violations> {
    match crds_validate::validate_crd(crd).or_else(|all| all.on(version)) {
        Err(faults) if faults.iter().all(|fault| fault.reason == Reason::Unsatisfiable) => Ok(()),
        verdict => verdict,
    }
}

pub fn installs(crd: &Value) -> Result<(), Violations> {
    installs_on(TESTED_RELEASE, crd)
}

pub fn has_status_subresource(crd: &Value, version: &str) -> bool {
    let versions = crd["spec"]["versions"].as_array().unwrap();
    versions.iter().any(|it| it["name"] == version && it["subresources"]["status"].is_object())
}

/// The verdicts must be equal, the fields that the server blames must be among ours, and our
/// defaults must give the server's object.
pub fn disagreement(
    validator: &Validator,
    object: &Value,
    old: Option<&Value>,
    answer: &Answer,
    has_status_subresource: bool,
) -> Option<String> {
    let verdict = match old {
        Some(old) => validator.validate_update(object, old),
        None => validator.validate(object),
    };
    match (answer, on_this_release(verdict)) {
        (Answer::Accepted(stored), Ok(())) => {
            let mut defaulted = object.clone();
            validator.apply_defaults(&mut defaulted);
            let [ours, theirs] = [&defaulted, stored].map(|it| comparable(it, has_status_subresource));
            (ours != theirs).then(|| format!("the server stores {theirs}, but our defaults give {ours}"))
        }
        (Answer::Accepted(_), Err(ours)) => Some(format!("the server accepts, but we say: {ours}")),
        (Answer::Refused(causes), Ok(())) => {
            Some(format!("we accept, but the server says {}", Value::from(&causes[..])))
        }
        // The server goes on to hold an object of another kind to this kind's rules. We stop.
        (Answer::Refused(_), Err(ours)) if ours.len() == 1 && ["apiVersion", "kind"].contains(&&*ours[0].field) => None,
        (Answer::Refused(causes), Err(ours)) => {
            let missed = causes.iter().flat_map(blamed).find(|field| ours.iter().all(|it| it.field != *field))?;
            Some(format!("we miss {missed}: the server says {}, and we: {ours}", Value::from(&causes[..])))
        }
    }
}

fn blamed(cause: &Value) -> Vec<String> {
    static UNKNOWN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#"unknown field (?s)"(.*?)"(?:, |$)"#).unwrap());
    match cause["field"].as_str() {
        Some("<nil>") => Vec::new(),
        Some(field) => vec![field.to_owned()],
        None => {
            let quoted = UNKNOWN.captures_iter(cause["message"].as_str().unwrap());
            quoted.map(|field| field[1].to_owned()).collect()
        }
    }
}

/// Without what the server sets, and with numbers that don't depend on how they are written.
fn comparable(object: &Value, has_status_subresource: bool) -> Value {
    fn as_floats(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::Array(items) => items.iter_mut().for_each(as_floats),
            Value::Object(fields) => fields.values_mut().for_each(as_floats),
            _ => {}
        }
    }
    let mut object = object.clone();
    let is_kept = |key: &String| key != "metadata" && (key != "status" || !has_status_subresource);
    object.as_object_mut().unwrap().retain(|key, _| is_kept(key));
    as_floats(&mut object);
    object
}

pub fn assert_none(disagreements: &[String]) {
    let shorten = |text: &String| text.chars().take(1_500).collect::<String>();
    let first: Vec<_> = disagreements.iter().take(40).map(shorten).collect();
    assert!(disagreements.is_empty(), "{} disagreements:\n\n{}", disagreements.len(), first.join("\n\n"));
}
