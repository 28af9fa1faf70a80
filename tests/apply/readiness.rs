//! Readiness beyond the built-in kinds, which `dev/cluster` checks against kstatus.

use crds::Readiness::{self, Failed, Pending, Ready};
use crds::serde_json::{Value, from_value, json};
use crds::{Compact, readiness};

crds::crd_types!("tests/fixtures/reports.yaml");

fn holding(r#type: &str, status: &str, generation: i64) -> Value {
    json!({"type": r#type, "status": status, "reason": "Because", "observedGeneration": generation})
}

fn pending(why: &str) -> Readiness {
    Pending(why.to_owned())
}

#[test]
fn a_generated_kind_awaits_what_its_definition_promises() {
    let set = |conditions: Value| {
        let mut set = Mesh::default().with_status(from_value(json!({"conditions": conditions})).unwrap());
        set.metadata.generation = Some(2);
        assert_eq!(readiness(&Compact::from(set.clone())), readiness(&set));
        readiness(&set)
    };
    assert_eq!(set(json!([holding("Accepted", "True", 2)])), pending("Programmed is not reported yet"));
    assert_eq!(set(json!([holding("Programmed", "False", 2)])), pending("Programmed is False: Because"));
    assert!(matches!(set(json!([holding("Programmed", "True", 1)])), Pending(_)));
    assert_eq!(set(json!([holding("Programmed", "True", 2)])), Ready);
    assert_eq!(set(json!([holding("Stalled", "True", 2)])), Failed("Stalled is True: Because".into()));
    assert!(matches!(set(json!([holding("Stalled", "True", 1)])), Pending(_)));

    assert_eq!(
        [readiness(&Lamp::default()), readiness(&crate::Gadget::default())],
        [pending("it has no status yet"), Ready]
    );
}

#[test]
fn a_route_awaits_each_of_its_parents() {
    let route = |parents: &[Value]| {
        let spec = json!({"parentRefs": [{"name": "a"}, {"name": "b", "namespace": "own"}]});
        let metadata = json!({"namespace": "own", "generation": 2});
        let route = json!({"kind": "HTTPRoute", "metadata": metadata, "spec": spec, "status": {"parents": parents}});
        assert_eq!(crds::is_ready()(Some(&route)), readiness(&route) == Ready);
        readiness(&route)
    };
    let entry = |name, conditions: &[Value]| json!({"parentRef": {"name": name}, "controllerName": "edge", "conditions": conditions});
    let accepted = |name| entry(name, &[holding("Accepted", "True", 2)]);
    assert_eq!(route(&[accepted("a")]), pending("its parent \"b\" has not reported"));
    assert_eq!(route(&[accepted("a"), accepted("b")]), Ready);
    let dangling = entry("b", &[holding("Accepted", "True", 2), holding("ResolvedRefs", "False", 2)]);
    assert_eq!(route(&[accepted("a"), dangling]), pending("for edge, ResolvedRefs is False: Because"));
    assert!(matches!(route(&[accepted("a"), entry("b", &[holding("Accepted", "True", 1)])]), Pending(_)));
}

#[test]
fn a_failed_pod_has_failed_and_an_object_of_no_kind_is_never_ready() {
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "status": {"phase": "Failed", "message": "Evicted."}});
    assert_eq!(readiness(&pod), Failed("Evicted.".into()));
    assert!(matches!(readiness(&json!({"metadata": {"name": "a"}})), Pending(_)));
}

#[test]
fn an_entry_of_a_former_parent_does_not_hold_a_route_back() {
    let entry = |name: &str, generation: i32| {
        json!({"parentRef": {"name": name}, "controllerName": name,
        "conditions": [{"type": "Accepted", "status": "True", "observedGeneration": generation}]})
    };
    let route = json!({"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "metadata": {"generation": 2},
        "spec": {"parentRefs": [{"name": "new"}]}, "status": {"parents": [entry("old", 1), entry("new", 2)]}});
    assert_eq!(crds::readiness(&route), Readiness::Ready);
}

#[test]
fn a_verdict_becomes_the_condition_ready() {
    let reported = |verdict: Readiness| {
        let mut conditions = Vec::new();
        crds::ConditionUpdate::from(verdict).set_in(&mut conditions);
        let it = conditions.remove(0);
        [it.type_, it.status, it.reason, it.message]
    };
    assert_eq!(reported(Readiness::Ready), ["Ready", "True", "Ready", ""]);
    assert_eq!(reported(Readiness::Pending("Soon.".into())), ["Ready", "False", "Pending", "Soon."]);
    assert_eq!(reported(Readiness::Failed("Never.".into())), ["Ready", "False", "Failed", "Never."]);
}
