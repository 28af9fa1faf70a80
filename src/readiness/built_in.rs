//! The built-in kinds that have rules of their own.

use k8s_openapi::jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Object, Readiness, Verdict, pending};
use crate::DateTime;
use crate::conditions::READY;

/// A new Pod may be unschedulable for a moment, while a volume or a node is on its way.
const SCHEDULING_TIME: SignedDuration = SignedDuration::from_secs(15);

/// A list of a built-in kind names no item's kind, and a `DynamicObject` doesn't know it. So each kind that has rules is
/// known by a field that the server always fills. A ReplicationController passes for a ReplicaSet.
pub(super) fn kind_of_listed(json: &Value) -> (&'static str, &'static str) {
    let signs = [
        ("/spec/strategy", ("apps", "Deployment")),
        ("/spec/podManagementPolicy", ("apps", "StatefulSet")),
        ("/status/desiredNumberScheduled", ("apps", "DaemonSet")),
        ("/spec/completionMode", ("batch", "Job")),
        ("/spec/template/spec/containers", ("apps", "ReplicaSet")),
        ("/spec/names", ("apiextensions.k8s.io", "CustomResourceDefinition")),
        ("/spec/containers", ("", "Pod")),
        ("/spec/resources/requests/storage", ("", "PersistentVolumeClaim")),
        ("/spec/sessionAffinity", ("", "Service")),
    ];
    signs.into_iter().find(|(sign, _)| json.pointer(sign).is_some()).map_or(("", ""), |(_, kind)| kind)
}

pub(super) fn verdict(object: Object<'_>, group_kind: (&str, &str)) -> Option<Verdict> {
    let (spec, status) = (&object.0["spec"], &object.0["status"]);
    Some(match group_kind {
        ("apps", "Deployment") => deployment(object, spec, status),
        ("apps", "StatefulSet") => stateful_set(spec, status),
        ("apps", "DaemonSet") => daemon_set(status),
        ("apps", "ReplicaSet") => replica_set(object, spec, status),
        ("batch", "Job") => job(object, spec),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => definition(object, status),
        ("", "Pod") => pod(object, status),
        ("", "PersistentVolumeClaim") if status["phase"] != "Bound" => pending("it is not bound"),
        ("", "Service") if spec["type"] == "LoadBalancer" && spec["clusterIP"].as_str().is_none_or(str::is_empty) => {
            pending("it has no cluster IP")
        }
        ("", "PersistentVolumeClaim" | "Service") => Ok(()),
        _ => return None,
    })
}

fn count(status: &Value, key: &str) -> i64 {
    status[key].as_i64().unwrap_or(0)
}

fn replicas(spec: &Value) -> i64 {
    spec["replicas"].as_i64().unwrap_or(1)
}

fn expect_counts(status: &Value, keys: &[&str], wanted: i64) -> Verdict {
    let short = keys.iter().find(|key| count(status, key) < wanted);
    short.map_or(Ok(()), |key| pending(format!("{key} is {} of {wanted}", count(status, key))))
}

fn expect_no_extra(status: &Value, wanted: i64) -> Verdict {
    let found = count(status, "replicas");
    if found > wanted { pending(format!("it still has {found} replicas, and should have {wanted}")) } else { Ok(()) }
}

fn deployment(object: Object<'_>, spec: &Value, status: &Value) -> Verdict {
    object.fail_if("Progressing", |it| it.has_reason("ProgressDeadlineExceeded"))?;
    expect_counts(status, &["replicas", "updatedReplicas", "readyReplicas", "availableReplicas"], replicas(spec))?;
    expect_no_extra(status, replicas(spec))?;
    let has_deadline = spec["progressDeadlineSeconds"].as_i64().is_some_and(|it| it != i64::from(i32::MAX));
    let is_done =
        object.condition("Progressing").is_some_and(|it| it.is_true() && it.has_reason("NewReplicaSetAvailable"));
    if has_deadline && !is_done {
        return pending("its new ReplicaSet is not available");
    }
    object.expect_true(status, "Available")
}

fn stateful_set(spec: &Value, status: &Value) -> Verdict {
    if spec["updateStrategy"]["type"] == "OnDelete" {
        return Ok(());
    }
    expect_counts(status, &["replicas", "readyReplicas"], replicas(spec))?;
    expect_no_extra(status, replicas(spec))?;
    if let Some(partition) = spec["updateStrategy"]["rollingUpdate"]["partition"].as_i64() {
        return expect_counts(status, &["updatedReplicas"], replicas(spec) - partition);
    }
    expect_counts(status, &["currentReplicas"], replicas(spec))?;
    if status["currentRevision"] == status["updateRevision"] { Ok(()) } else { pending("it is still rolling out") }
}

fn daemon_set(status: &Value) -> Verdict {
    if status["observedGeneration"].is_null() {
        return pending("its controller has not seen it");
    }
    let keys = ["currentNumberScheduled", "updatedNumberScheduled", "numberAvailable", "numberReady"];
    expect_counts(status, &keys, count(status, "desiredNumberScheduled"))
}

fn replica_set(object: Object<'_>, spec: &Value, status: &Value) -> Verdict {
    if let Some(failure) = object.condition("ReplicaFailure").filter(|it| it.is_true()) {
        return pending(failure.to_string());
    }
    expect_counts(status, &["fullyLabeledReplicas", "availableReplicas", "readyReplicas"], replicas(spec))?;
    expect_no_extra(status, replicas(spec))
}

fn job(object: Object<'_>, spec: &Value) -> Verdict {
    object.fail_if("Failed", |it| it.is_true())?;
    let holds = |r#type| object.condition(r#type).is_some_and(|it| it.is_true());
    if holds("Complete") || (holds("Suspended") && spec["suspend"] != false) {
        Ok(())
    } else {
        pending("it has not finished")
    }
}

fn definition(object: Object<'_>, status: &Value) -> Verdict {
    object.fail_if("NamesAccepted", |it| it.is_false())?;
    object.fail_if("Established", |it| it.is_false() && !it.has_reason("Installing"))?;
    object.expect_true(status, "Established")
}

fn pod(object: Object<'_>, status: &Value) -> Verdict {
    match status["phase"].as_str().unwrap_or("Pending") {
        "Succeeded" => Ok(()),
        "Failed" => {
            Err(Readiness::Failed(status["message"].as_str().unwrap_or("it has ended with an error").to_owned()))
        }
        "Running" if object.condition(READY).is_some_and(|it| it.is_true()) => Ok(()),
        phase => {
            let mut containers = status["containerStatuses"].as_array().into_iter().flatten();
            if let Some(crashed) = containers.find(|it| it["state"]["waiting"]["reason"] == "CrashLoopBackOff") {
                return Err(Readiness::Failed(format!("its container {} keeps crashing", crashed["name"])));
            }
            let created =
                object.0["metadata"]["creationTimestamp"].as_str().and_then(|it| it.parse::<Timestamp>().ok());
            let is_new =
                created.is_some_and(|created| DateTime::whole_seconds_now().duration_since(created) < SCHEDULING_TIME);
            object.fail_if("PodScheduled", |it| !is_new && it.is_false() && it.has_reason("Unschedulable"))?;
            pending(format!("its phase is {phase}, and it is not ready"))
        }
    }
}
