use crds::ExtractError;
use crds::serde_json::{Value, json};
use fastrand::Rng;

use crate::{Gadget, entry, live};

fn gadget(entries: impl IntoIterator<Item = Value>) -> Gadget {
    let spec = json!({
        "size": 1,
        "note": null,
        "tags": ["a"],
        "limits": {"size": null},
        "ports": [{"port": 1, "protocol": "TCP"}],
        "config": {"ports": [{"port": 1, "protocol": "TCP"}, 1, null], "tags": ["a"], "spec": {}},
        "newer": {"size": []},
    });
    live(json!({"spec": spec}), entries)
}

#[test]
fn missing_managed_fields_are_an_error() {
    assert_eq!(Gadget::default().extract("me"), Err(ExtractError::NoManagedFields));
    assert_eq!(gadget([]).extract_status("me"), Err(ExtractError::NoManagedFields));
}

#[test]
fn an_entry_must_be_of_this_version_and_format() {
    for (key, value, message) in [
        ("apiVersion", json!("example.com/v1beta1"), r#"applied "example.com/v1beta1", not "example.com/v1""#),
        ("apiVersion", json!(null), "`apiVersion` is missing"),
        ("fieldsType", json!("FieldsV2"), "`fieldsType` is not `FieldsV1`"),
        ("fieldsV1", json!(null), "`fieldsV1` is missing"),
        ("fieldsV1", json!([]), "expected an object"),
        ("operation", json!(null), "neither `Apply` nor `Update`"),
    ] {
        let mut entry = entry("me", json!({}));
        entry[key] = value;
        let error = gadget([entry]).extract("me").unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_malformed_tree_is_an_error_that_says_where() {
    for (fields, message) in [
        (json!({"size": {}}), "size: expected `.`, `f:`, `k:` or `v:`"),
        (json!({"xé": {}}), "xé: expected `.`, `f:`, `k:` or `v:`"),
        (json!({"f:tags": {"i:0": {}}}), "f:tags.i:0: expected `.`, `f:`, `k:` or `v:`"),
        (json!({"f:absent": {"f:a": true}}), "f:absent.f:a: expected an object"),
        (json!({"f:tags": {"v:a": {}}}), "f:tags.v:a: expected JSON"),
        (json!({"f:tags": {"v:1": {"f:a": {}}}}), "f:tags.v:1: this key cannot have children"),
        (json!({"f:tags": {"f:a": {}, "v:1": {}}}), "f:tags.v:1: keys of different kinds are mixed"),
        (json!({"f:ports": {"k:1": {}}}), "f:ports.k:1: expected a JSON object of key fields"),
        (json!({"f:ports": {"k:{}": {}}}), "f:ports.k:{}: expected a JSON object of key fields"),
        (json!({"f:ports": {r#"k:{"name":"a"}"#: {}}}), "f:ports: the key fields are not those of the schema"),
        (json!({"f:a": {r#"k:{"a": 1}"#: {}, r#"k:{"a":1}"#: {}}}), r#"f:a.k:{"a":1}: one item is listed twice"#),
        (json!({"f:size": {"f:a": {}}}), "f:size: the object has a value of another type here"),
        (json!({"f:ports": {"f:port": {}}}), "f:ports: the object has a value of another type here"),
    ] {
        let error = gadget([entry("me", json!({"f:spec": fields}))]).extract("me").unwrap_err();
        assert_eq!(error.to_string(), format!("malformed managedFields at f:spec.{message}"));
    }
}

#[test]
fn an_owned_item_that_the_object_lacks_is_never_skipped() {
    for (fields, item) in [
        (json!({"f:ports": {r#"k:{"port":2,"protocol":"TCP"}"#: {}}}), r#"f:ports.k:{"port":2,"protocol":"TCP"}"#),
        (json!({"f:tags": {r#"v:"a""#: {}, r#"v:"b""#: {}}}), r#"f:tags.v:"b""#),
        (json!({"f:absent": {"f:list": {r#"k:{"a":1}"#: {}}}}), r#"f:absent.f:list.k:{"a":1}"#),
    ] {
        let error = gadget([entry("me", json!({"f:spec": fields}))]).extract("me").unwrap_err();
        assert_eq!(error.to_string(), format!("the manager owns f:spec.{item}, but the object has no such item"));
    }
}

#[test]
fn a_random_tree_gives_an_error_or_a_part_of_the_object() {
    let mut extracted = 0;
    for seed in 0..3000 {
        let object = gadget([entry("me", json!({"f:spec": random_tree(&mut Rng::with_seed(seed), 3)}))]);
        if let Ok(patch) = object.extract("me") {
            assert!(is_part(&json!(patch), &json!(object)), "seed {seed}: {patch:?}");
            extracted += 1;
        }
    }
    assert!((500..3000).contains(&extracted), "{extracted} trees were sound");
}

fn random_tree(rng: &mut Rng, depth: u8) -> Value {
    const FIELDS: &[&str] =
        &[".", "f:size", "f:note", "f:tags", "f:limits", "f:ports", "f:port", "f:config", "f:newer", "f:spec"];
    const ITEMS: &[&str] = &[r#"k:{"port":1,"protocol":"TCP"}"#, r#"v:"a""#, "v:null", "v:1"];
    let (steps, most) = if rng.u8(..4) == 0 { (ITEMS, 1) } else { (FIELDS, depth) };
    let children =
        (0..rng.u8(..=most.min(depth))).map(|_| (steps[rng.usize(..steps.len())], random_tree(rng, depth - 1)));
    children.collect()
}

fn is_part(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(whole)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| is_part(part, whole)))
        }
        (Value::Array(part), Value::Array(whole)) => {
            part.iter().all(|part| whole.iter().any(|whole| is_part(part, whole)))
        }
        _ => part == whole,
    }
}
