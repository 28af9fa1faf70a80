//! Setting conditions, in each of their spellings.

use crds::{ConditionStatus, ConditionUpdate, CustomResource};
use serde_json::{Value, from_value, json};

use crate::runners::v1::*;
use crate::*;

const LONG_AGO: &str = "2001-01-01T00:00:00Z";

fn set_at(generation: i64) -> ListenerSet {
    let accepted =
        crds::Condition::new(LONG_AGO, "Old.", "Old", ConditionStatus::True, "Accepted").with_observed_generation(1);
    let other = accepted.clone().with_type("Other");
    let mut set = ListenerSet::default().with_status(ListenerSetStatus::default().with_conditions([accepted, other]));
    set.metadata.generation = Some(generation);
    set
}

#[test]
fn the_time_stays_while_the_status_holds() {
    let mut set = set_at(2);
    assert!(set.set_condition(ConditionUpdate::new("Accepted", true, "New")));
    assert!(!set.set_condition(ConditionUpdate::new("Accepted", true, "New")));
    let conditions = |set: &ListenerSet| set.status.clone().unwrap().conditions.unwrap();
    let expected =
        crds::Condition::new(LONG_AGO, "", "New", ConditionStatus::True, "Accepted").with_observed_generation(2);
    assert_eq!(conditions(&set), [expected, conditions(&set_at(2)).remove(1)]);

    assert!(set.set_condition(ConditionUpdate::new("Accepted", ConditionStatus::Unknown, "New")));
    assert!(conditions(&set)[0].last_transition_time.as_str() > "2020");
}

#[test]
fn a_patch_takes_the_time_and_generation_from_the_live_object() {
    let (live, update) = (set_at(2), ConditionUpdate::new("Accepted", true, "New").with_message("Fine."));
    let expected = json!([{
        "type": "Accepted", "status": "True", "reason": "New", "message": "Fine.",
        "observedGeneration": 2, "lastTransitionTime": LONG_AGO,
    }]);
    assert_eq!(
        json!(ListenerSetPatch::new("a").with_condition(&live, update.clone()).status),
        json!({"conditions": expected})
    );

    let mut nested = ListenerSetStatusListenersPatch::new("web");
    nested.set_condition(update.with_observed_generation(2).after(live.condition("Accepted")));
    assert_eq!(json!(nested.conditions), expected);
}

#[test]
fn only_the_fields_that_the_schema_has_are_written() {
    let stored = json!({"type": "Ready", "status": true, "lastTransitionTime": LONG_AGO, "lastUpdateTime": LONG_AGO, "message": "", "newer": 1});
    let mut runner: Runner =
        from_value(json!({"metadata": {"generation": 4}, "status": {"conditions": [stored]}})).unwrap();
    let ready = ConditionUpdate::new("Ready", true, "Unused");
    assert!(runner.set_condition(ready.clone()) && !runner.set_condition(ready.clone()));
    assert_eq!(json!(runner.status), json!({"observedGeneration": 4, "conditions": [stored]}));
    assert!(runner.condition("Ready").is_some_and(|it| it.is_true() && it.is_current()));

    runner.set_condition(ready.with_message("More."));
    let updated: Value = json!(runner)["status"]["conditions"][0].take();
    assert!(updated["lastTransitionTime"] == LONG_AGO && updated["lastUpdateTime"] != LONG_AGO);

    let mut sample = Sample::default();
    sample.set_condition(ConditionUpdate::new("Ready", false, "Unused"));
    assert_eq!(json!(sample)["status"]["conditions"], json!([{"type": "Ready", "status": "False"}]));
    assert!(sample.condition("Ready").is_some_and(|it| it.is_false()));
}

#[test]
fn conditions_that_cannot_be_written_are_left_alone() {
    crds::crd_types!("tests/fixtures/ring.yaml");

    let mut ring = Ring::default();
    ring.set_condition(ConditionUpdate::new("Ready", true, "Up"));
    ring.status.as_mut().unwrap().conditions.as_mut().unwrap()[0].progress = Some(f64::NAN);
    let before = ring.clone();
    assert!(!ring.set_condition(ConditionUpdate::new("Other", true, "Up")));
    assert_eq!(ring, before);
}

#[test]
fn empty_text_is_written_only_where_the_schema_requires_the_field() {
    crds::crd_types!("tests/fixtures/ring.yaml");

    let (mut ring, update) = (Ring::default(), ConditionUpdate::new("Ready", true, ""));
    ring.set_condition(update.clone().with_message("Old."));
    let patch = RingPatch::new("a").with_condition(&ring, update.clone());
    assert!(ring.set_condition(update.clone()) && !ring.set_condition(update.clone()));
    let expected = json!({"conditions": [{"type": "Ready", "status": "True", "reason": ""}]});
    assert_eq!([&json!(ring.status), &json!(patch.status)], [&expected; 2]);

    let standard = ListenerSetPatch::new("a").with_condition(&set_at(1), update);
    assert_eq!(json!(standard)["status"]["conditions"][0]["message"], "");
}

#[test]
fn k8s_openapis_conditions_are_set_alike() {
    let mut conditions = vec![from_value(json!(set_at(1).status.unwrap().conditions.unwrap()[0])).unwrap()];
    let update = ConditionUpdate::new("Accepted", true, "New").with_observed_generation(2);
    assert!(update.clone().set_in(&mut conditions) && !update.set_in(&mut conditions));
    assert!(ConditionUpdate::new("Ready", false, "Waiting").set_in(&mut conditions));
    let json = json!(conditions);
    assert_eq!([&json[0]["lastTransitionTime"], &json[0]["reason"], &json[1]["status"]], [LONG_AGO, "New", "False"]);
}

#[test]
fn a_wait_ends_only_at_the_present_generation() {
    let is_accepted = crds::has_condition::<ListenerSet>("Accepted");
    assert_eq!([None, Some(&set_at(1)), Some(&set_at(2))].map(is_accepted), [false, true, false]);
    assert_eq!([Some(&set_at(1)), Some(&set_at(2))].map(crds::is_ready()), [true, false]);
}

#[test]
fn a_wait_ends_where_the_controller_never_says_what_it_observed() {
    let mut set = set_at(2);
    set.status.as_mut().unwrap().conditions.as_mut().unwrap()[0].observed_generation = None;
    assert!(crds::has_condition("Accepted")(Some(&set)) && !set.condition("Accepted").unwrap().is_current());
}

#[test]
fn a_generation_that_conditions_share_rises_once_all_are_set() {
    crds::crd_types!("tests/fixtures/reports.yaml", kinds = ["Oven"]);

    let holds = |r#type| ConditionUpdate::new(r#type, true, "Fine");
    let conditions = ["Available", "Audited"].map(|r#type| json!({"type": r#type, "status": "True"}));
    let status = json!({"observedGeneration": 1, "conditions": conditions});
    let live: Oven = from_value(json!({"metadata": {"generation": 2}, "status": status})).unwrap();
    let (mut in_place, mut patch) = (live.clone(), OvenPatch::default());
    for (r#type, generation) in [("Audited", 1), ("Audited", 1), ("Available", 2)] {
        in_place.set_condition(holds(r#type));
        patch = patch.with_condition(&live, holds(r#type));
        assert_eq!(
            [&json!(in_place), &json!(patch)].map(|it| it["status"]["observedGeneration"].clone()),
            [generation; 2]
        );
    }
}

#[test]
fn generic_code_reaches_conditions_and_the_definition() {
    fn describe<K: CustomResource>(object: &K) -> (Option<String>, bool) {
        (K::crd().metadata.name, object.condition("Accepted").is_some())
    }

    assert_eq!(describe(&set_at(1)), (Some("listenersets.gateway.networking.k8s.io".into()), true));
    assert_eq!(describe(&Widget::default()), (Some("widgets.example.com".into()), false));
}
