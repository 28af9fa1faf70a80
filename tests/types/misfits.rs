//! Stored values that don't fit their fields.

use crds::prelude::*;
use serde_json::{Value, from_str, from_value, json};

use crate::*;

fn widget(key: &str, value: Value) -> Value {
    let mut json = json!(Widget::new("a", WidgetSpec::new(1)));
    json[key] = value;
    json
}

#[test]
fn a_status_keeps_them_and_reads_the_rest() {
    for (status, path) in [
        (json!({"ready": true, "replicas": u64::MAX}), "status.replicas"),
        (json!({"ready": true, "replicas": 1.5}), "status.replicas"),
        (json!({"ready": true, "replicas": "3"}), "status.replicas"),
        (json!({"ready": true, "replicas": 3, "phase": {"a": [null]}}), "status.phase"),
    ] {
        let json = widget("status", status);
        let read: Widget = from_str(&json.to_string()).unwrap();
        assert_eq!((json!(read), read.unknown_field_paths()), (json, vec![path.to_owned()]));
        assert!(read.status.as_ref().is_some_and(|status| status.ready && status.phase.is_none()));
    }
    let read: Widget = from_value(widget("status", json!("Running"))).unwrap();
    assert_eq!((&read.status, json!(read)), (&None, widget("status", json!("Running"))));
}

#[test]
fn a_patch_keeps_them_anywhere_and_a_spec_refuses_them() {
    for (key, value, path) in [
        ("small", json!(3_000_000_000u32), "spec.small"),
        ("tags", json!(["a", 1, "b", null]), "spec.tags"),
        ("tags", json!({"a": "b"}), "spec.tags"),
        ("limits", json!({"a": 1, "b": true, "c": "3"}), "spec.limits"),
        ("grid", json!([{"a": [1]}, {"b": [2, "x", 3], "c": []}, {}]), "spec.grid"),
        ("toleration", json!([1]), "spec.toleration"),
        ("ports", json!([{"port": 1, "newer": 1}, 2]), "spec.ports"),
        ("ports", json!([{"port": 1}, {"port": "http"}]), "spec.ports[1].port"),
        ("atomicRef", json!({"name": 1}), "spec.atomicRef.name"),
    ] {
        let mut json = json!(Sample::new("a", SampleSpec::new(true, "north")));
        json["spec"][key] = value;
        let read: SamplePatch = from_str(&json.to_string()).unwrap();
        assert_eq!((&json!(read), read.unknown_field_paths()), (&json, vec![path.to_owned()]));
        assert!(from_value::<Sample>(json).unwrap_err().to_string().starts_with(&format!("spec.{key}")));
    }
}

#[test]
fn setting_the_field_replaces_one() {
    let mut status: WidgetStatus = from_value(json!({"ready": "yes", "replicas": "3", "phase": 1})).unwrap();
    status.replicas = 3;
    let status = status.with_ready(false).with_phase("Up");
    assert_eq!(status, WidgetStatus::new(false, 3).with_phase("Up"));
    assert!(status.unknown_field_paths().is_empty());
}

#[test]
fn setting_a_map_keeps_its_unseen_entries_and_setting_a_list_cannot_be_written() {
    let read = |json| from_value::<SampleSpecPatch>(json).unwrap();
    let spec = read(json!({"limits": {"a": 1, "b": true}})).with_limits([("a", 2), ("c", 3)]);
    assert_eq!((spec.unknown_field_paths(), &spec), (vec!["limits".into()], &read(json!(spec))));
    assert_eq!(json!(spec), json!({"limits": {"a": 2, "b": true, "c": 3}}));

    let spec = read(json!({"tags": ["a", 1]})).with_tags(["b"]);
    assert!(
        serde_json::to_string(&spec).unwrap_err().to_string().starts_with(r#""tags" of SampleSpecPatch would replace"#)
    );
    assert_ne!(spec, SampleSpecPatch::default().with_tags(["b"]));
}

#[test]
fn a_patch_still_checks_what_the_server_vouches_for() {
    for (key, value) in [("kind", json!("Pod")), ("apiVersion", json!(1)), ("metadata", json!({"labels": {"a": 1}}))] {
        assert!(from_value::<WidgetPatch>(widget(key, value)).unwrap_err().to_string().starts_with(key));
    }
}

/// serde_json hands these over in another way with `arbitrary_precision`, which CI turns on once.
#[test]
fn integers_beyond_64_bits_are_read_from_a_value() {
    let json: Value =
        from_str(r#"{"size": 1, "ratio": 100000000000000000000, "free": -100000000000000000000}"#).unwrap();
    let read: WidgetSpec = from_value(json.clone()).unwrap();
    assert_eq!((read.ratio, read.free.as_ref()), (Some(1e20), Some(&json["free"])));
}
