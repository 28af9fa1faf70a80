use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::{Value, json};

use crate::*;

fn sample(mut spec: Value) -> Value {
    spec["zone"] = "north".into();
    spec["active"] = false.into();
    json!({ "apiVersion": "example.com/v1", "kind": "Sample", "metadata": { "name": "a" }, "spec": spec })
}

fn read(json: &Value) -> Sample {
    serde_json::from_str(&json.to_string()).unwrap()
}

fn error(json: Value) -> String {
    serde_json::from_value::<Sample>(json).unwrap_err().to_string()
}

#[test]
fn what_the_schema_does_not_know_is_kept() {
    let mut json = sample(json!({
        "mode": "Warp", "note": null, "tags": [], "limits": {}, "gaps": [null], "new": { "a": [null] }, "unset": null,
        "since": "not a time", "port": i64::MAX, "ratio": 0.1234567890123456, "values": { "a": null },
    }));
    json["top"] = true.into();
    assert_eq!(json!(read(&json)), json);
    assert_eq!(read(&json).spec.unknown_fields.keys().collect::<Vec<_>>(), ["new", "note", "unset"]);
}

#[test]
fn a_null_that_is_not_nullable_is_absent_and_no_default_is_applied() {
    let json = sample(json!({ "defaulted": null, "toleration": null, "anything": null, "limits": { "cpu": null } }));
    assert_eq!(json!(read(&json)), sample(json!({ "limits": {} })));
}

#[test]
fn whole_floats_are_integers() {
    assert_eq!(read(&sample(json!({ "small": 1.0, "port": 8e1 }))), read(&sample(json!({ "small": 1, "port": 80 }))));
}

#[test]
fn errors_name_the_path() {
    for (spec, expected) in [
        (json!({ "small": 1u64 << 31 }), "spec.small: expected a 32-bit integer, found 2147483648"),
        (json!({ "large": 1.5 }), "spec.large: expected a 64-bit integer, found 1.5"),
        (json!({ "large": u64::MAX }), "spec.large: expected a 64-bit integer, found 18446744073709551615"),
        (
            json!({ "ratio": (1u64 << 53) + 1 }),
            "spec.ratio: expected a number that a 64-bit float can hold, found 9007199254740993",
        ),
        (json!({ "tags": ["a", null] }), "spec.tags[1]: expected a string, found null"),
        (json!({ "tags": "hunter2" }), "spec.tags: expected a list, found a string"),
        (json!({ "grid": [{ "a": [{}] }] }), "spec.grid[0].a[0]: expected a 64-bit integer, found an object"),
        (json!({ "ports": [{ "port": 1, "target": {} }] }), "spec.ports[0].target.name: missing required field"),
        (json!({ "atomicRef": { "name": null } }), "spec.atomicRef.name: missing required field"),
    ] {
        assert_eq!(error(sample(spec)), expected);
    }
    assert_eq!(error(json!({ "kind": "Pod" })), r#"kind: expected "Sample", found string "Pod""#);
    assert_eq!(error(json!({ "apiVersion": "v1" })), r#"apiVersion: expected "example.com/v1", found string "v1""#);
    assert_eq!(error(json!({ "metadata": { "labels": { "a": 1 } } })), "metadata.labels.a: expected a string, found 1");
    assert_eq!(error(json!({})), "spec: missing required field");
    assert_eq!(error(json!(null)), "invalid type: null, expected an object");
}

#[test]
fn a_field_given_twice_is_an_error() {
    let error = serde_json::from_str::<SampleSpecPatch>(r#"{"tags": ["a"], "tags": ["b"]}"#).unwrap_err();
    assert!(error.to_string().starts_with("tags: duplicate field"), "{error}");
}

/// kube tells a line of a watch that is still arriving from a bad one by this.
#[test]
fn a_truncated_text_is_an_end_of_file() {
    assert!(serde_json::from_str::<Sample>(r#"{"spec": {"tags": ["#).unwrap_err().is_eof());
}

#[test]
fn a_status_may_lack_required_fields_which_stay_unwritten() {
    let mut json = sample(json!({}));
    json["status"] = json!({});
    let mut object = read(&json);
    assert_eq!(json!(object), json);

    let status = object.status.as_mut().unwrap();
    assert_eq!((status.count, status.leader.name.as_str()), (0, ""));
    status.count = 2;
    assert_eq!(json!(status), json!({ "count": 2 }));

    assert_eq!(json!(read(&json).status.unwrap().with_count(0)), json!({ "count": 0 }));

    let zero = json!({ "count": 0, "leader": {} });
    assert_eq!(json!(serde_json::from_value::<SampleStatus>(zero.clone()).unwrap()), zero);
}

#[test]
fn a_patch_may_lack_required_fields_anywhere() {
    let mut json = sample(json!({ "atomicRef": {}, "ports": [{}] }));
    json["spec"].as_object_mut().unwrap().remove("zone");
    assert_eq!(json!(serde_json::from_value::<SamplePatch>(json.clone()).unwrap()), json);
}

#[test]
fn lists_come_from_the_server_or_from_kubectl() {
    let item = sample(json!({}));
    let from_server = json!({
        "apiVersion": "example.com/v1", "kind": "SampleList", "items": [item],
        "metadata": { "continue": "next", "resourceVersion": "7", "remainingItemCount": 3 },
    });
    assert_eq!(json!(serde_json::from_value::<SampleList>(from_server.clone()).unwrap()), from_server);

    let from_kubectl = json!({ "apiVersion": "v1", "kind": "List", "items": [item] });
    assert_eq!(serde_json::from_value::<SampleList>(from_kubectl).unwrap(), SampleList::new([read(&item)]));

    let error = |json| serde_json::from_value::<SampleList>(json).unwrap_err().to_string();
    assert_eq!(error(json!({ "kind": "List" })), "items: missing required field");
    assert_eq!(
        error(json!({ "items": [{ "kind": "Pod" }] })),
        r#"items[0].kind: expected "Sample", found string "Pod""#
    );
}

#[test]
fn metadata_reads_and_writes_as_k8s_openapi_does() {
    let time = "2030-01-02T03:04:05Z";
    let mut json = sample(json!({}));
    json["metadata"] = json!({
        "annotations": { "a": "b" }, "creationTimestamp": time, "deletionGracePeriodSeconds": 1, "finalizers": ["f"],
        "deletionTimestamp": "2030-01-02T03:04:05.5+01:00", "generateName": "g", "generation": 2, "labels": { "c": "d" },
        "name": "n", "namespace": "s", "resourceVersion": "3", "selfLink": "l", "uid": "u",
        "managedFields": [{
            "apiVersion": "v", "fieldsType": "FieldsV1", "fieldsV1": { "f:a": {} }, "manager": "m",
            "operation": "Apply", "subresource": "status", "time": time,
        }],
        "ownerReferences": [{ "apiVersion": "v", "blockOwnerDeletion": true, "controller": false, "kind": "k", "uid": "u" }],
    });
    let theirs: ObjectMeta = serde_json::from_value(json["metadata"].clone()).unwrap();
    assert_eq!(read(&json).metadata, theirs);
    assert_eq!(json!(read(&json))["metadata"], json!(theirs));
}

#[test]
fn deep_input_is_refused_within_a_small_stack() {
    let deep = (0..1000).fold(json!(1), |inner, _| Value::Object([("a".to_owned(), inner)].into_iter().collect()));
    let mut json = sample(json!({}));
    json["spec"]["anything"] = deep;
    let read = || <Sample as serde::Deserialize>::deserialize(&json).unwrap_err().to_string();
    let error = std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(2 << 20).spawn_scoped(scope, read).unwrap().join().unwrap()
    });
    assert!(error.ends_with(".a.a: nested deeper than the limit of 256 levels"), "{error}");
}
