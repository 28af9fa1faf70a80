use crds::prelude::*;
use crds::serde_json::{Value, json};
use crds::{CustomResource, ExtractError};

use crate::{Gadget, GadgetPatch, entry, live, older};

/// What the owner of `fields` gets of `spec`.
fn owned<K: CustomResource>(spec: Value, fields: Value) -> Value {
    let object: K = live(json!({"spec": spec}), [entry("me", json!({"f:spec": fields}))]);
    json!(object.extract("me").unwrap())["spec"].take()
}

fn nothing() -> GadgetPatch {
    GadgetPatch::new("one").in_namespace("shop").with_uid("1234")
}

#[test]
fn scalars_and_atomic_values_come_whole() {
    let mine = json!({"surge": "5%", "mode": "Newer", "args": ["b", "a", "b"], "selector": {"a": "1", "b": "2"}});
    let mut spec = mine.clone();
    spec["size"] = 1.into();
    assert_eq!(owned::<Gadget>(spec, json!({"f:surge": {}, "f:mode": {}, "f:args": {}, "f:selector": {}})), mine);
}

#[test]
fn a_granular_container_brings_none_of_its_contents() {
    let spec = json!({"options": {"retries": 3}, "limits": {"a": "1"}, "tags": ["a"], "ports": [{"port": 1}]});
    let fields = json!({"f:options": {}, "f:limits": {".": {}}, "f:tags": {}, "f:ports": {}});
    assert_eq!(owned::<Gadget>(spec, fields), json!({"options": {}, "limits": {}, "tags": [], "ports": []}));
}

#[test]
fn maps_and_sets_give_the_owned_entries_in_live_order() {
    let spec = json!({
        "limits": {"f:a.b": "1", "theirs": "2"},
        "zones": {"east": {"weight": 1}, "west": {"weight": 2}},
        "tags": ["z", "theirs", "<a>", "z"],
        "codes": [503, 404],
    });
    let fields = json!({
        "f:limits": {"f:f:a.b": {}, "f:pruned": {}},
        "f:zones": {"f:east": {".": {}, "f:weight": {}}, "f:west": {}},
        "f:tags": {r#"v:"\u003ca\u003e""#: {}, r#"v:"z""#: {}},
        "f:codes": {"v:404": {}},
    });
    assert_eq!(
        owned::<Gadget>(spec, fields),
        json!({"limits": {"f:a.b": "1"}, "zones": {"east": {"weight": 1}, "west": {}}, "tags": ["z", "<a>"], "codes": [404]}),
    );
}

#[test]
fn items_are_found_by_their_keys_and_keep_their_identity() {
    let spec = json!({"ports": [
        {"port": 53, "protocol": "UDP", "name": "theirs"},
        {"port": 53, "protocol": "TCP", "name": "dns"},
        {"port": 80, "name": "not yet defaulted"},
        {"port": 81, "protocol": "TCP"},
    ]});
    let fields = json!({"f:ports": {
        r#"k:{"port":53,"protocol":"TCP"}"#: {".": {}, "f:port": {}, "f:name": {}},
        r#"k:{"protocol":"UDP", "port":53}"#: {},
        r#"k:{"port":80,"protocol":"TCP"}"#: {"f:port": {}},
    }});
    let expected = json!([{"port": 53, "protocol": "UDP"}, {"port": 53, "name": "dns"}, {"port": 80}]);
    assert_eq!(owned::<Gadget>(spec, fields)["ports"], expected);
}

#[test]
fn explicit_nulls_come_back_to_their_owner_alone() {
    let spec = json!({"note": null, "limits": {"a": null, "b": null}, "config": {"a": null, "b": null}});
    let fields = json!({"f:note": {}, "f:limits": {"f:a": {}}, "f:config": {"f:a": {}}});
    assert_eq!(
        owned::<Gadget>(spec.clone(), fields),
        json!({"note": null, "limits": {"a": null}, "config": {"a": null}})
    );
    assert_eq!(owned::<Gadget>(spec, json!({})), json!({}));
}

#[test]
fn free_form_data_has_granular_maps_and_atomic_lists() {
    let data = json!({"list": [{"a": 1}], "filled": {"theirs": 1}, "deep": {"mine": 1, "theirs": 2}});
    let inside = json!({"f:list": {}, "f:filled": {}, "f:deep": {".": {}, "f:mine": {}}});
    let mine = json!({"list": [{"a": 1}], "filled": {}, "deep": {"mine": 1}});
    assert_eq!(
        owned::<Gadget>(json!({"config": data, "open": data}), json!({"f:config": inside, "f:open": inside})),
        json!({"config": mine, "open": mine}),
    );
}

#[test]
fn metadata_is_split_too_at_the_root_and_in_an_embedded_resource() {
    let owner = |uid| json!({"apiVersion": "v1", "kind": "Pod", "name": "p", "uid": uid, "controller": false});
    let metadata = json!({
        "labels": {"mine": "1", "theirs": "2"},
        "annotations": {"theirs": "2"},
        "finalizers": ["theirs", "mine"],
        "ownerReferences": [owner("theirs"), owner("mine")],
    });
    let fields = json!({
        "f:labels": {"f:mine": {}},
        "f:annotations": {},
        "f:finalizers": {r#"v:"mine""#: {}},
        "f:ownerReferences": {r#"k:{"uid":"mine"}"#: {}},
    });
    let tree = json!({"f:metadata": fields, "f:spec": {"f:template": {"f:metadata": fields}}});
    let object: Gadget =
        live(json!({"metadata": metadata, "spec": {"template": {"metadata": metadata}}}), [entry("me", tree)]);
    let patch = json!(object.extract("me").unwrap());

    let mut mine =
        json!({"labels": {"mine": "1"}, "annotations": {}, "finalizers": ["mine"], "ownerReferences": [owner("mine")]});
    assert_eq!(patch["spec"]["template"]["metadata"], mine);
    (mine["name"], mine["namespace"], mine["uid"]) = ("one".into(), "shop".into(), "1234".into());
    assert_eq!(patch["metadata"], mine);
}

#[test]
fn server_set_metadata_is_never_extracted() {
    let tree = json!({"f:metadata": {"f:uid": {}, "f:resourceVersion": {}, "f:managedFields": {}}});
    assert_eq!(live::<Gadget>(json!({}), [entry("me", tree)]).extract("me"), Ok(nothing()));
}

#[test]
fn only_the_apply_entry_of_that_manager_and_subresource_counts() {
    let mut update = entry("me", json!({"f:spec": {"f:size": {}}}));
    update["operation"] = "Update".into();
    let mut status = entry("me", json!({"f:status": {"f:phase": {}}}));
    status["subresource"] = "status".into();
    let object = json!({"spec": {"size": 2}, "status": {"phase": "Up", "since": "2026-01-02T03:04:05Z"}});
    let object: Gadget = live(object, [update, status, entry("other", json!("not even read"))]);
    assert_eq!(object.extract("me"), Ok(nothing()));
    assert_eq!(object.extract_status("other"), Ok(nothing()));
    assert_eq!(
        object.extract_status("me"),
        Ok(nothing().with_status(crate::GadgetStatusPatch::default().with_phase("Up")))
    );
}

#[test]
fn fields_of_a_newer_release_are_whole_unless_someone_owns_a_part() {
    let spec = json!({"selector": {"a": "1"}, "args": ["a"], "options": {"verbose": true}, "tags": ["a", "b"]});
    let mine = json!({"f:spec": {"f:selector": {}, "f:args": {}, "f:options": {}, "f:tags": {r#"v:"a""#: {}}}});
    let theirs = json!({"f:spec": {"f:selector": {}, "f:options": {"f:verbose": {}}}});
    let object: older::Gadget = live(json!({"spec": spec}), [entry("me", mine), entry("other", theirs)]);
    let expected = json!({"selector": {"a": "1"}, "args": ["a"], "options": {}, "tags": ["a"]});
    assert_eq!(json!(object.extract("me").unwrap().spec), expected);
}

#[test]
fn a_list_that_became_keyed_gives_only_the_owned_items() {
    let spec = json!({"ports": [{"port": 1, "protocol": "TCP"}, {"port": 2, "protocol": "TCP"}]});
    let fields = json!({"f:ports": {r#"k:{"port":2}"#: {".": {}, "f:port": {}}}});
    assert_eq!(owned::<older::Gadget>(spec, fields), json!({"ports": [{"port": 2}]}));
}

#[test]
fn a_replaced_type_is_split_only_if_it_can_hold_the_part() {
    use crds::k8s_openapi::api::core::v1::ContainerPort;
    use crds::k8s_openapi::api::core::v1::ServicePort;

    mod replaced {
        crds::crd_types!(
            "tests/apply/gadget.yaml",
            replace = {
                GadgetSpecPorts = crds::k8s_openapi::api::core::v1::ServicePort,
                GadgetSpecOptions = crds::k8s_openapi::api::core::v1::ContainerPort,
            }
        );
    }

    let spec =
        json!({"ports": [{"port": 1, "protocol": "TCP"}, {"port": 2}], "options": {"containerPort": 1, "name": "a"}});
    let fields =
        json!({"f:ports": {r#"k:{"port":1,"protocol":"TCP"}"#: {"f:port": {}}}, "f:options": {"f:containerPort": {}}});
    let (port, options) =
        (ServicePort { port: 1, ..Default::default() }, ContainerPort { container_port: 1, ..Default::default() });
    assert_eq!(owned::<replaced::Gadget>(spec.clone(), fields), json!({"ports": [port], "options": options}));

    let name_alone = entry("me", json!({"f:spec": {"f:options": {"f:name": {}}}}));
    let error = live::<replaced::Gadget>(json!({"spec": spec}), [name_alone]).extract("me").unwrap_err();
    assert_eq!(error, ExtractError::Indivisible { path: vec!["f:spec".into(), "f:options".into()] });
}

#[test]
fn a_desired_state_has_no_server_metadata_default_or_subresource_status() {
    let object = json!({"metadata": {"generation": 3, "labels": {"a": "b"}}, "spec": {"options": {}}, "status": {"phase": "Up"}});
    let mut expected = json!(nothing().with_label("a", "b").with_uid("1234").with_resource_version("7"));
    expected["spec"] = json!({"options": {}});
    assert_eq!(json!(GadgetPatch::from(live::<Gadget>(object.clone(), [entry("me", json!({}))]))), expected);

    expected["status"] = json!({"phase": "Up"});
    assert_eq!(json!(older::GadgetPatch::from(live::<older::Gadget>(object, []))), expected);
}

#[test]
fn a_key_that_the_server_has_rounded_still_finds_its_item() {
    let (exact, rounded) = (9007199254740993i64, 9007199254740992i64);
    let item = |port| json!({"port": port, "protocol": "TCP"});
    let key = |port: Value| format!("k:{}", item(port));
    let spec = json!({"ports": [item(json!(exact)), item(json!(i64::MAX))], "codes": [exact]});
    let mine = json!({"f:port": {}, "f:protocol": {}});
    let ports = json!({key(json!(rounded)): mine, key(json!(9.223372036854776e18)): mine});
    let fields = json!({"f:ports": ports, "f:codes": {format!("v:{rounded}"): {}}});
    assert_eq!(
        owned::<Gadget>(spec, fields.clone()),
        json!({"ports": [item(json!(exact)), item(json!(i64::MAX))], "codes": [exact]})
    );

    for spec in [json!({"ports": [item(json!(exact)), item(json!(rounded))]}), json!({"codes": [exact, rounded]})] {
        let twins: Gadget = live(json!({"spec": spec}), [entry("me", json!({"f:spec": fields}))]);
        assert!(matches!(twins.extract("me"), Err(ExtractError::AmbiguousKey { .. })));
    }
}

#[test]
fn an_owned_field_of_newer_metadata_is_extracted() {
    let entries = [entry("me", json!({"f:metadata": {"f:newer": {}}}))];
    let object: Gadget = live(json!({"metadata": {"newer": 1, "theirs": 2}}), entries);
    assert_eq!(object.extract("me").unwrap().unknown_field_paths(), ["metadata.newer"]);
}

#[test]
fn a_key_that_does_not_fit_its_field_still_finds_its_item() {
    crds::crd_types!("tests/fixtures/ring.yaml");

    let mine = json!({"id": 3_000_000_000u32, "owner": "me"});
    let owned = json!({r#"k:{"id":3000000000}"#: {".": {}, "f:id": {}, "f:owner": {}}});
    let mut applied = entry("me", json!({"f:status": {"f:shards": owned}}));
    applied["subresource"] = "status".into();
    let ring: Ring = live(json!({"status": {"shards": [{"id": 0}, mine]}}), [applied]);
    assert_eq!(json!(ring.extract_status("me").unwrap().status), json!({"shards": [mine]}));
}

#[test]
fn items_of_one_list_may_have_different_key_fields() {
    crds::crd_types!("tests/apply/claim.yaml");

    let claim: ResourceClaim = crds::serde_json::from_str(include_str!("optional-list-key.json")).unwrap();
    let shared =
        json!({"device": "b", "driver": "d.test", "pool": "p", "shareID": "11111111-1111-4111-8111-111111111111"});
    let expected = json!({"devices": [{"device": "a", "driver": "d.test", "pool": "p"}, shared]});
    assert_eq!(json!(claim.extract_status("driver").unwrap().status), expected);
}
