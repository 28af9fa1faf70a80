//! Readiness of real kinds. It needs no server.

use crds::{Readiness, readiness};
use crds_types::gateway::v1::{BackendTLSPolicy, HTTPRoute};
use serde_json::{Value, from_value, json};

#[test]
fn it_agrees_with_kstatus_except_on_a_running_job() {
    let cases = crds_outside_data::read("suites/readiness.jsonl");
    assert_eq!(cases.lines().count(), 34);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let ours = match readiness(&case["object"]) {
            Readiness::Ready => "Current",
            Readiness::Pending(_) => "InProgress",
            Readiness::Failed(_) => "Failed",
        };
        assert_eq!(
            ours,
            if case["name"] == "jobInProgress" { "InProgress" } else { case["status"].as_str().unwrap() },
            "{case}"
        );
    }
}

#[test]
fn new_objects_are_pending_until_their_controller_reports() {
    let target =
        json!({"targetRefs": [{"group": "", "kind": "Service", "name": "a"}], "validation": {"hostname": "a"}});
    let policy: BackendTLSPolicy = from_value(json!({"spec": target})).unwrap();
    let route: HTTPRoute = from_value(json!({"spec": {"parentRefs": [{"name": "edge"}]}})).unwrap();
    let certificate = crds_types::cert_manager::v1::Certificate::default();
    for new in [readiness(&policy), readiness(&route), readiness(&certificate)] {
        assert!(matches!(new, Readiness::Pending(_)), "{new}");
    }
    assert_eq!(readiness(&HTTPRoute::default()), Readiness::Ready, "it has no parent that could report");
}

#[test]
fn a_kind_that_rarely_gets_a_status_awaits_none() {
    let istio = crds_outside_data::Collection::POPULAR.files().remove("istio").unwrap();
    let crds = Vec::from_iter(
        istio.iter().flat_map(|file| crds_schema::load(&std::fs::read_to_string(file).unwrap()).unwrap()),
    );
    assert!(crds.len() > 10 && crds.iter().all(|crd| crd.preferred_version().awaited().is_none()));
}
