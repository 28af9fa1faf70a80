//! What `metadata` keeps, and the prelude's methods on it.

use crds::prelude::*;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use serde_json::{Value, from_value, json};

use crate::*;

fn named(name: &str) -> Widget {
    Widget::new(name, WidgetSpec::new(1))
}

fn with_typos() -> Value {
    let owner = |name| json!({"apiVersion": "v1", "kind": "Pod", "name": name, "uid": name});
    let mut json = json!(named("a"));
    json["metadata"]["lables"] = json!({"a": "b"});
    json["metadata"]["ownerReferences"] = json!([owner("first"), owner("second")]);
    json["metadata"]["ownerReferences"][1]["controler"] = true.into();
    json
}

#[test]
fn unknown_keys_survive_and_can_be_found() {
    let mut json = with_typos();
    json["metadata"]["managedFields"] = json!([{"manager": "a"}, {"manager": "b", "newer": null}]);
    json["spec"] = json!({"size": 1, "note": null, "ports": [{"port": 1, "nmae": "web"}]});
    let read: Widget = from_value(json.clone()).unwrap();
    assert_eq!(json!(read), json);
    assert_eq!(
        read.unknown_field_paths(),
        [
            "metadata.lables",
            "metadata.managedFields[1].newer",
            "metadata.ownerReferences[1].controler",
            "spec.ports[0].nmae"
        ]
    );

    let list = json!({"apiVersion": "example.com/v1", "kind": "WidgetList", "metadata": {"newer": 1}, "items": [json]});
    let read: WidgetList = from_value(list.clone()).unwrap();
    assert_eq!((json!(read), read.unknown_field_paths().len()), (list, 5));
}

#[test]
fn unknown_keys_follow_edits_and_reach_the_patch() {
    let mut read: Widget = from_value(with_typos()).unwrap();
    assert_eq!(json!(WidgetPatch::from(read.clone())), with_typos());

    read.metadata.owner_references.as_mut().unwrap().remove(0);
    assert_eq!(read.unknown_field_paths(), ["metadata.lables", "metadata.ownerReferences[0].controler"]);
    read.metadata.owner_references = None;
    assert_eq!(json!(read)["metadata"], json!({"name": "a", "lables": {"a": "b"}}));
    assert_eq!(read.with_metadata(named("b").metadata), named("b"));
}

#[test]
fn a_patch_keeps_the_preconditions_until_told_otherwise() {
    let mut stored = named("a").with_uid("1").with_resource_version("7");
    (stored.metadata.generation, stored.metadata.managed_fields) = (Some(2), Some(vec![Default::default()]));
    let patch = WidgetPatch::from(stored);
    assert_eq!(json!(patch.metadata), json!({"name": "a", "uid": "1", "resourceVersion": "7"}));
    assert_eq!(json!(patch.without_preconditions().metadata), json!({"name": "a"}));
}

#[test]
fn there_is_one_controller_and_no_owner_is_dropped() {
    let owners = |child: Widget| -> Vec<_> {
        let describe = |owner: OwnerReference| (owner.name, owner.uid, owner.controller == Some(true));
        child.metadata.owner_references.unwrap().into_iter().map(describe).collect()
    };
    for [first, second] in [["1", "2"], ["", ""]] {
        let (a, b) = (named("a").with_uid(first), named("b").with_uid(second));
        let expected = [("a".into(), first.into(), true), ("b".into(), second.into(), false)];
        assert_eq!(owners(named("child").with_owner(&a).with_owner(&b)), expected);
        assert_eq!(owners(named("child").with_owner(&a).with_owner(&b).with_owner(&b).with_owner(&a)), expected);
    }
    let (created, planned) = (named("a").with_uid("1"), named("a"));
    assert_eq!(owners(named("child").with_owner(&created).with_owner(&planned)), [("a".into(), "1".into(), true)]);
}
