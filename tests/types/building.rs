use std::collections::{BTreeMap, HashSet};

use crds::prelude::*;
use crds::{DateTime, IntOrString};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use serde_json::{Value, json};

use crate::*;

#[test]
fn roots_have_their_constants() {
    assert_eq!(
        [ListenerSet::API_VERSION, ListenerSet::KIND, ListenerSet::GROUP, ListenerSet::VERSION, ListenerSet::PLURAL],
        ["gateway.networking.k8s.io/v1", "ListenerSet", "gateway.networking.k8s.io", "v1", "listenersets"]
    );
    assert_eq!([ListenerSetList::KIND, ListenerSetPatch::KIND], ["ListenerSetList", "ListenerSet"]);
    assert_eq!(<ListenerSet as k8s_openapi::Resource>::URL_PATH_SEGMENT, "listenersets");
    assert!(Sample::is_instance(&json!({ "apiVersion": "example.com/v1", "kind": "Sample" })));
    assert!(!Sample::is_instance(&json!({ "apiVersion": "example.com/v2", "kind": "Sample" })));
    assert!(!Sample::is_instance(&json!("Sample")));
}

#[test]
fn crd_is_the_definition_with_its_annotations() {
    let crd = Sample::crd();
    assert_eq!(crd.metadata.name.as_deref(), Some("samples.example.com"));
    assert_eq!(crd.metadata.annotations.unwrap()["example.com/approved"], "yes");
    assert_eq!(json!(crd.spec)["versions"][0]["schema"]["openAPIV3Schema"]["required"], json!(["spec", "status"]));
}

#[test]
fn fields_have_the_documented_types() {
    let Sample { spec, operation, status, .. } = Sample::default();
    let _: (Option<SampleOperation>, Option<SampleStatus>) = (operation, status);
    let _: (String, bool, Option<String>) = (spec.zone, spec.active, spec.defaulted);
    let _: (Option<i32>, Option<f64>) = (spec.small, spec.ratio);
    let _: [Option<i64>; 3] = [spec.mislabelled, spec.large, spec.code];
    let _: (Option<IntOrString>, Option<DateTime>) = (spec.port, spec.since);
    let _: [Option<Value>; 3] = [spec.anything, spec.untyped, spec.misspelt];
    let _: Option<BTreeMap<String, Value>> = spec.values;
    let _: Option<Vec<Option<i64>>> = spec.gaps;
    let _: Option<Vec<BTreeMap<String, Vec<i64>>>> = spec.grid;
    let _: Option<Box<SampleSpecToleration>> = spec.toleration;
    assert_eq!(size_of_val(&spec.unknown_fields), size_of::<usize>());
}

#[test]
fn setters_hide_options_and_boxes() {
    let spec = SampleSpec::new(true, "north")
        .with_small(1)
        .with_ratio(2.0)
        .with_mode(SampleSpecMode::Fast)
        .with_port(80)
        .with_since("2030-01-01T00:00:00+01:00")
        .with_anything(json!([1]))
        .with_values([("a", 1)])
        .with_tags(["x"])
        .with_limits([("cpu", "1")])
        .with_toleration(Default::default())
        .with_template(SampleSpecTemplate::default().with_api_version("v1").with_kind("Secret"));
    let expected = json!({
        "active": true, "zone": "north", "small": 1, "ratio": 2, "mode": "Fast", "port": 80,
        "since": "2030-01-01T00:00:00+01:00", "anything": [1], "values": { "a": 1 }, "tags": ["x"],
        "limits": { "cpu": "1" }, "toleration": {}, "template": { "apiVersion": "v1", "kind": "Secret" },
    });
    assert_eq!(json!(spec), expected);
    assert_eq!(json!(Sample::new("a", spec)).get("status"), None);
}

#[test]
fn a_patch_writes_only_what_was_set() {
    let identity = json!({ "apiVersion": "example.com/v1", "kind": "Sample", "metadata": { "name": "a" } });
    assert_eq!(json!(SamplePatch::new("a")), identity);

    let spec = SampleSpecPatch::default()
        .with_ports([SampleSpecPortsPatch::new(80).with_target(SampleSpecPortsTargetPatch::default())])
        .with_refs_by_name([("r", SampleSpecRefsByNamePatch::default())])
        .with_atomic_ref(SampleSpecAtomicRef::new("whole"));
    let expected =
        json!({ "ports": [{ "port": 80, "target": {} }], "refsByName": { "r": {} }, "atomicRef": { "name": "whole" } });
    assert_eq!(json!(spec), expected);
}

#[test]
fn null_absent_and_set_are_three_states() {
    let patch = SampleSpecPatch::default();
    assert_eq!(json!(patch.clone().with_note("x").with_note_null()), json!({ "note": null }));
    assert_eq!(patch.clone().with_note_null().with_note("x"), patch.clone().with_note("x"));

    let mut assigned = patch.with_note_null();
    assigned.note = Some("x".into());
    assert_eq!(serde_json::to_string(&assigned).unwrap(), r#"{"note":"x"}"#);
}

#[test]
fn a_number_that_json_lacks_is_not_written_as_null() {
    assert!(serde_json::to_string(&SampleSpecPatch::default().with_ratio(f64::NAN)).is_err());
}

#[test]
fn metadata_methods_add_without_repeating() {
    let parent = ListenerSet::new("parent", Default::default()).with_uid("1");
    let patch = SamplePatch::new("a")
        .in_namespace("prod")
        .with_label("a", "1")
        .with_labels([("b", "2")])
        .with_annotation("c", "3")
        .with_finalizer("f")
        .with_finalizer("f")
        .with_owner(OwnerReference { uid: "1".into(), ..Default::default() })
        .with_owner(&parent)
        .with_resource_version("7");
    let owner = json!({
        "apiVersion": ListenerSet::API_VERSION, "kind": "ListenerSet", "name": "parent", "uid": "1", "controller": true,
    });
    let expected = json!({
        "name": "a", "namespace": "prod", "labels": { "a": "1", "b": "2" }, "annotations": { "c": "3" },
        "finalizers": ["f"], "ownerReferences": [owner], "resourceVersion": "7",
    });
    assert_eq!(json!(patch)["metadata"], expected);
}

#[test]
fn enums_are_open_strings() {
    assert_eq!(SampleSpecMode::default(), "");
    assert!(Some(SampleSpecMode::Fast).as_ref().is_some_and(|mode| mode == "Fast"));
    assert!(matches!(SampleSpecMode::from("Fast"), SampleSpecMode::Fast));
    assert!(matches!(SampleSpecMode::from("fast"), SampleSpecMode::Other(text) if text == "fast"));
    assert_eq!(format!("{:5}|", SampleSpecMode::Slow), "Slow |");
    assert_eq!(HashSet::from([SampleSpecMode::Fast, SampleSpecMode::Other("Fast".into())]).len(), 1);
}

#[test]
fn debug_looks_derived_less_the_unset_fields() {
    let mut spec = SampleSpec::new(true, "north").with_mode(SampleSpecMode::Fast).with_gaps([Some(1), None]);
    spec.unknown_fields.insert("new".into(), json!(1));
    assert_eq!(
        format!("{spec:?}"),
        r#"SampleSpec { active: true, gaps: Some([Some(1), None]), mode: Some(Fast), zone: "north", unknown_fields: {"new": Number(1)} }"#
    );
}
