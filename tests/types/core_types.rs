//! Copies of Kubernetes' own types inside a CRD.

use crds::prelude::*;
use k8s_openapi::api::core::v1 as core;
use serde_json::{from_value, json};

use crate::runners::v1::*;

#[test]
fn they_convert_both_ways() {
    let theirs: core::Toleration =
        from_value(json!({"key": "spot", "operator": "Newer", "tolerationSeconds": 5})).unwrap();
    let spec = RunnerSpec::default().with_toleration(theirs.clone().into());
    assert_eq!(json!(spec.toleration), json!(theirs));
    assert_eq!(core::Toleration::try_from(*spec.toleration.unwrap()).unwrap(), theirs);

    let key = core::SecretKeySelector { key: "token".into(), name: "shop".into(), optional: None };
    assert_eq!(json!(RunnerSpecPatch::default().with_key(key.clone().into()).key), json!(key));
    let resources = RunnerSpecResources::default().with_limits([("cpu", 2)]);
    assert_eq!(json!(core::ResourceRequirements::try_from(resources).unwrap()), json!({"limits": {"cpu": "2"}}));
}

#[test]
fn neither_way_drops_a_field() {
    let newer: core::ResourceRequirements = from_value(json!({"claims": [{"name": "gpu"}]})).unwrap();
    let ours = RunnerSpecResources::from(newer.clone());
    assert_eq!(ours.unknown_field_paths(), ["claims"]);
    assert_eq!(core::ResourceRequirements::try_from(ours).unwrap(), newer);

    let large = core::Toleration { toleration_seconds: Some(i64::MAX), ..Default::default() };
    assert_eq!(core::Toleration::try_from(RunnerSpecToleration::from(large.clone())).unwrap(), large);

    let error = core::Toleration::try_from(RunnerSpecToleration::default().with_of_the_future("x")).unwrap_err();
    assert_eq!(error.to_string(), "ofTheFuture: the target type has no such field");
}

#[test]
fn a_small_type_may_gain_a_field() {
    let theirs = core::EmptyDirVolumeSource { medium: Some("Memory".into()), ..Default::default() };
    assert_eq!(RunnerSpecScratch::from(theirs).medium.as_deref(), Some("Memory"));
}
