use std::any::TypeId;

use serde_json::json;

use crate::*;

crds::crd_types!("tests/fixtures/awkward.yaml");

fn same<A: 'static, B: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<B>()
}

#[test]
fn fields_are_snake_case_and_keep_their_keys() {
    let spec = AwkwardSpec {
        r#gen: Some(1),
        self_: Some("2".into()),
        r#type: Some("3".into()),
        n: Some(4),
        r#ref: Some("5".into()),
        _3d: Some(true),
        is_ca: Some(false),
        to_fqdns: Some(vec![]),
        pod_ipv6: Some("6".into()),
        init_containers: Some("7".into()),
        init_containers_snake: Some("8".into()),
        unknown_fields_value: Some("9".into()),
        ..Default::default()
    };
    let expected = json!({
        "gen": 1, "self": "2", "type": "3", "n": 4, "$ref": "5", "3d": true, "isCA": false, "toFQDNs": [], "podIPv6": "6",
        "initContainers": "7", "init_containers": "8", "unknownFields": "9",
    });
    assert_eq!(json!(spec), expected);
}

#[test]
fn variants_spell_out_symbols_and_styles() {
    use AwkwardSpecOperator::*;

    let variants = [Equal, NotEqual, EqualTilde, Empty, Star, Audit, AuditLower, OtherValue, V1_2, On];
    assert_eq!(json!(variants), json!(["=", "!=", "=~", "", "*", "Audit", "audit", "Other", "1.2", "on"]));
}

#[test]
fn a_property_yields_to_a_list_or_a_patch() {
    let list: AwkwardList = AwkwardList::new([Awkward::default().with_list(AwkwardListField::default())]);
    assert_eq!(json!(list)["items"][0]["list"], json!({}));
    let patch = AwkwardSpecDeploymentPatch::default().with_patch(AwkwardSpecDeploymentPatchField::default());
    assert_eq!(json!(patch), json!({ "patch": {} }));
}

#[test]
fn a_root_property_does_not_hide_a_metadata_method() {
    use crds::prelude::*;

    let patch = json!(AwkwardPatch::new("a").with_labels([("team", "web")]).with_labels_(["own"]));
    assert_eq!([&patch["metadata"]["labels"], &patch["labels"]], [&json!({ "team": "web" }), &json!(["own"])]);
}

#[test]
fn equal_shapes_are_one_type() {
    assert!(same::<ListenerSetSpecParentRef, ListenerSetSpecListenersTlsCertificateRefs>());
    assert!(same::<SampleSpecAtomicRef, SampleStatusLeader>());
    assert!(same::<SampleSpecGranularRefPatch, SampleSpecPortsTargetPatch>());
    assert!(!same::<SampleSpecGranularRefPatch, SampleSpecGranularRef>());
    assert!(same::<SampleSpecTolerationPatch, SampleSpecToleration>());
}
