//! The methods of the `validate` feature. `crds-validate` tests the verdicts themselves.

use crds::prelude::*;
use crds::serde_json::json;
use crds::{KubeVersion, Reason};

use self::pools::v1::{Pool, PoolSpec};
use self::pools::v1beta1;

mod pools {
    crds::crd_types!("tests/fixtures/pool.yaml", versions = all);
}

fn pool(size: i64, zone: &str) -> Pool {
    Pool::new("web", PoolSpec::new(size, zone))
}

#[test]
fn a_create_is_judged_after_defaulting() {
    assert_eq!(pool(2, "east").validate(), Ok(()));
    assert_eq!(pool(1, "east").validate().unwrap_err().to_string(), "spec.spare: too many spares");
}

#[test]
fn an_update_keeps_transition_rules_and_forgives_old_faults() {
    assert_eq!(pool(50, "east").validate_update(&pool(50, "east")), Ok(()));
    let violations = pool(2, "west").validate_update(&pool(2, "east")).unwrap_err();
    assert_eq!(violations.to_string(), "spec.zone: a pool cannot move");
}

#[test]
fn each_version_has_its_own_schema() {
    assert_eq!(pool(50, "east").validate().unwrap_err()[0].field, "spec.size");
    assert_eq!(v1beta1::Pool::new("web", v1beta1::PoolSpec::new(50)).validate(), Ok(()));
}

#[test]
fn unknown_fields_are_refused_in_json_and_in_a_resource() {
    let spec = json!({"size": 2, "zone": "east", "spares": 1});
    let json = json!({"apiVersion": "example.com/v1", "kind": "Pool", "metadata": {"name": "web"}, "spec": spec});
    let violations = Pool::validate_json(&json).unwrap_err();
    assert_eq!((violations[0].field.as_str(), violations[0].reason), ("spec.spares", Reason::UnknownField));
    assert_eq!(crds::serde_json::from_value::<Pool>(json).unwrap().validate(), Err(violations));
}

#[test]
fn defaults_are_filled_in() {
    let mut defaulted = pool(2, "east");
    defaulted.apply_defaults().unwrap();
    assert_eq!(defaulted, Pool::new("web", PoolSpec::new(2, "east").with_spare(1)));

    let mut json = json!({"spec": {"size": null}});
    Pool::default_json(&mut json);
    assert_eq!(json, json!({"spec": {"spare": 1}}));
}

#[test]
fn a_typo_in_metadata_is_refused() {
    let mut json = json!(pool(2, "east"));
    json["metadata"]["lables"] = json!({"a": "b"});
    let violations = crds::serde_json::from_value::<Pool>(json).unwrap().validate().unwrap_err();
    assert_eq!((violations[0].field.as_str(), violations[0].reason), ("metadata.lables", Reason::UnknownField));
}

mod lenient {
    crds::crd_types!("tests/fixtures/refused.yaml");
}

#[test]
fn a_crd_is_judged_as_its_file_has_it() {
    assert_eq!(Pool::validate_crd(), Ok(()));
    assert_eq!(lenient::Lamp::validate_crd(), Ok(()));

    // The macro mends both faults, so what it embeds is sound.
    assert_eq!(crds::validate_crd(&crds::serde_json::to_value(lenient::Switch::crd()).unwrap()), Ok(()));
    let violations = lenient::Switch::validate_crd().unwrap_err();
    let fields: Vec<_> = violations.iter().map(|violation| violation.field.as_str()).collect();
    assert_eq!(fields, ["metadata.name", "spec.versions[0].schema.openAPIV3Schema.properties[state].default"]);

    let violations = crds::validate_crd_text(include_str!("fixtures/refused.yaml")).unwrap_err();
    assert_eq!(violations[1].message, r#"must be a string, but is false (in "switch.example.com")"#);
}

#[test]
fn a_patch_is_judged_as_the_object_that_it_would_create() {
    let pool: Pool =
        crds::serde_json::from_value(json!({"metadata": {"name": "Bad"}, "spec": PoolSpec::default()})).unwrap();
    assert_eq!(pools::v1::PoolPatch::from(pool.clone()).validate().unwrap_err(), pool.validate().unwrap_err());
}

mod peers {
    crds::crd_types!("tests/fixtures/peer.yaml");
}

#[test]
fn every_known_release_must_accept_unless_one_is_chosen() {
    let peer = peers::Peer::new("edge", peers::PeerSpec::new(64_512));
    for verdict in [
        peer.validate(),
        peer.validate_update(&peers::Peer::new("edge", peers::PeerSpec::new(1))),
        peers::Peer::validate_crd(),
    ] {
        assert!(verdict.clone().unwrap_err().to_string().ends_with("int32 (on Kubernetes 1.36 and 1.37)"));
        assert_eq!(verdict.clone().or_else(|all| all.on(KubeVersion::V1_35)), Ok(()));
        assert_eq!(verdict.clone().or_else(|all| all.on(KubeVersion::V1_36)), verdict);
    }
}

#[test]
fn the_program_holds_a_bundle_once_and_not_its_path() {
    assert_eq!([v1beta1::Pool::validate_crd(), lenient::Lamp::validate_crd()], [Ok(()), Ok(())]);
    assert!(std::ptr::eq(lenient::Lamp::__file(), lenient::Switch::__file()));
    let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    let path = std::path::absolute("tests/fixtures/pool.yaml").unwrap();
    assert!(!String::from_utf8_lossy(&program).contains(path.to_str().unwrap()));
}
