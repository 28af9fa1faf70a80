//! Whether an object of any kind has become what its spec asks for.

mod announced;
mod built_in;
mod object;

use std::fmt;

#[cfg(feature = "__kube")]
pub(crate) use announced::Announced;
pub(crate) use announced::{PATCH, RESOURCE, announced_by};
use crds_schema::Awaited;
use crds_schema::status::CONDITIONS;
pub(crate) use object::Object;
use serde::Serialize;
use serde_json::Value;

use crate::ConditionUpdate;
use crate::conditions::{READY, deciding_type};

/// How far an object has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "__kube", derive(Serialize))]
pub enum Readiness {
    /// It is what its spec asks for.
    Ready,
    /// It may still become so. The text says what is missing.
    Pending(String),
    /// It will not become so until something is changed. The text says why.
    Failed(String),
}

impl fmt::Display for Readiness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ready => f.write_str("ready"),
            Self::Pending(why) => write!(f, "pending: {why}"),
            Self::Failed(why) => write!(f, "failed: {why}"),
        }
    }
}

/// The condition `Ready`, with the reason `Ready`, `Pending` or `Failed`, and the text as its message.
impl From<Readiness> for ConditionUpdate {
    fn from(readiness: Readiness) -> Self {
        match readiness {
            Readiness::Ready => Self::new(READY, true, READY),
            Readiness::Pending(why) => Self::new(READY, false, "Pending").with_message(why),
            Readiness::Failed(why) => Self::new(READY, false, "Failed").with_message(why),
        }
    }
}

/// Judges an object of any kind and type, as the server returned it.
///
/// The rules are those of kstatus, by which Flux and Helm wait, except that a running Job is pending and a failed Pod has
/// failed. An object with nothing to report, such as a ConfigMap, is ready once it exists. A generated type also knows
/// which report its CRD promises, and is pending until that has come.
///
/// ```
/// use crds::Readiness;
/// use crds::k8s_openapi::api::core::v1::ConfigMap;
///
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// assert_eq!(crds::readiness(&ConfigMap::default()), Readiness::Ready);
/// assert!(matches!(crds::readiness(&ListenerSet::default()), Readiness::Pending(_)));
/// ```
pub fn readiness(object: &impl Serialize) -> Readiness {
    match serde_json::to_value(object) {
        Ok(json) => judge(&json, announced_by(object).awaited.as_ref()),
        Err(error) => Readiness::Failed(error.to_string()),
    }
}

/// For kube's `await_condition`: whether the object exists, and its [`readiness`] is `Ready`.
pub fn is_ready<K: Serialize>() -> impl Fn(Option<&K>) -> bool {
    |object| object.is_some_and(|object| readiness(object) == Readiness::Ready)
}

/// For kube's `await_condition`: whether the object's condition of this type is `True` for its present spec.
///
/// As for `kubectl wait`, a condition is up to date unless an `observedGeneration` says that it is not.
pub fn has_condition<K: Serialize>(r#type: impl Into<String>) -> impl Fn(Option<&K>) -> bool {
    let r#type = r#type.into();
    move |object| {
        let json = serde_json::to_value(object).unwrap_or_default();
        [&json["status"], &json].into_iter().any(|holder| Object(&json).expect_true(holder, &r#type).is_ok())
    }
}

/// `Ok` is ready, so that `?` gives the first reason why not.
type Verdict = Result<(), Readiness>;

fn pending(why: impl Into<String>) -> Verdict {
    Err(Readiness::Pending(why.into()))
}

pub(crate) fn judge(json: &Value, awaited: Option<&Awaited>) -> Readiness {
    verdict(Object(json), awaited).err().unwrap_or(Readiness::Ready)
}

fn verdict(object: Object<'_>, awaited: Option<&Awaited>) -> Verdict {
    let (json, status) = (object.0, &object.0["status"]);
    if !json["metadata"]["deletionTimestamp"].is_null() {
        return pending("it is being deleted");
    }
    let (group, kind) = match json["kind"].as_str() {
        Some(kind) => (object.group(), kind),
        None if json["metadata"]["uid"].is_string() => built_in::kind_of_listed(json),
        None => return pending("it has no `kind`, by which to judge it"),
    };
    object.expect_current(status)?;
    if let Some(condition) = object.condition("Reconciling").filter(|it| it.is_true()) {
        return pending(condition.to_string());
    }
    object.fail_if("Stalled", |it| it.is_true())?;
    if let Some(verdict) = built_in::verdict(object, (group, kind)) {
        return verdict;
    }
    if object.condition(READY).is_some() {
        return object.expect_true(status, READY);
    }
    if let Some(entries) = ["parents", "ancestors"].into_iter().find_map(|key| status[key].as_array()) {
        // The controller of a former parent may never remove its entry.
        let parents = json["spec"]["parentRefs"].as_array().filter(|_| status["parents"].is_array());
        let is_current = |entry: &&Value| parents.is_none_or(|all| all.iter().any(|it| is_for(json, entry, it)));
        entries.iter().filter(is_current).try_for_each(|entry| expect_accepted(object, entry))?;
    }
    let awaited_type = match awaited {
        Some(Awaited::Condition(r#type)) => Some(r#type.as_str()),
        _ => deciding_type(list(&status[CONDITIONS]).iter()),
    };
    if let Some(r#type) = awaited_type {
        // By Knative's convention, that of a run which has ended.
        object.fail_if("Succeeded", |it| r#type == "Succeeded" && it.is_false())?;
        return object.expect_true(status, r#type);
    }
    match awaited {
        Some(Awaited::Status) if status.as_object().is_none_or(|it| it.is_empty()) => pending("it has no status yet"),
        Some(Awaited::Entries) => expect_entries(object),
        None if kind.ends_with("Route") && json["spec"]["parentRefs"].is_array() => expect_entries(object),
        _ => Ok(()),
    }
}

/// One controller's report on a route or a policy, in the manner of Gateway API.
fn expect_accepted(object: Object<'_>, entry: &Value) -> Verdict {
    let Some(controller) = entry["controllerName"].as_str() else { return Ok(()) };
    let is_reported = |r#type: &&str| *r#type == "Accepted" || object::condition_in(entry, r#type).is_some();
    let mut types = ["Accepted", "ResolvedRefs", "Programmed"].into_iter().filter(is_reported);
    match types.try_for_each(|r#type| object.expect_true(entry, r#type)) {
        Err(Readiness::Pending(why)) => pending(format!("for {controller}, {why}")),
        verdict => verdict,
    }
}

/// A route awaits an entry from each of its parents, and a policy at least one.
fn expect_entries(Object(json): Object<'_>) -> Verdict {
    let (entries, spec) = (list(&json["status"]["parents"]), &json["spec"]);
    let is_answered = |parent: &&Value| entries.iter().any(|entry| is_for(json, entry, parent));
    if let Some(parent) = list(&spec["parentRefs"]).iter().find(|parent| !is_answered(parent)) {
        return pending(format!("its parent {} has not reported", parent["name"]));
    }
    let has_targets = spec.as_object().into_iter().flatten().any(|(key, _)| key.starts_with("target"));
    if has_targets && list(&json["status"]["ancestors"]).is_empty() {
        return pending("no controller has reported on it");
    }
    Ok(())
}

/// Whether an entry in a route's status is the report of this parent.
fn is_for(route: &Value, entry: &Value, parent: &Value) -> bool {
    let namespace = |of: &Value| of.get("namespace").unwrap_or(&route["metadata"]["namespace"]).clone();
    let reported = &entry["parentRef"];
    ["name", "sectionName", "port"].iter().all(|key| reported[key] == parent[key])
        && namespace(reported) == namespace(parent)
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}
