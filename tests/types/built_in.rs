//! Types from an OpenAPI document.

use std::collections::BTreeMap;

use crds::prelude::*;
use crds::{CustomResource, IntOrString};
use k8s_openapi::api::apps::v1 as apps;
use serde_json::{Value, from_value, json};

crds::crd_types!("tests/fixtures/openapi.json");

#[test]
fn served_kinds_have_their_group_scope_and_status() {
    fn is_cluster_wide<K: k8s_openapi::Resource<Scope = k8s_openapi::ClusterResourceScope>>() {}
    fn is_namespaced<K: k8s_openapi::Resource<Scope = k8s_openapi::NamespaceResourceScope>>() {}

    let _ = (is_cluster_wide::<Namespace>, is_namespaced::<Deployment>);
    assert_eq!([Namespace::API_VERSION, Namespace::GROUP, Namespace::PLURAL], ["v1", "", "namespaces"]);
    assert_eq!([Deployment::API_VERSION, Deployment::PLURAL], ["apps/v1", "deployments"]);
    assert_eq!([Deployment::HAS_STATUS_SUBRESOURCE, Namespace::HAS_STATUS_SUBRESOURCE], [true, false]);
}

#[test]
fn references_name_the_types_and_zero_values_are_no_defaults() {
    let container: DeploymentSpecTemplateContainers = Container::new("shop:1", "app");
    assert_eq!(format!("{container:?}"), r#"Container { image: "shop:1", name: "app" }"#);
    let _: (Option<String>, Option<IntOrString>) = (container.protocol, container.memory);
    let _: DeploymentSpecTemplateContainersPatch = ContainerPatch::new("app");

    let template: Template = DeploymentSpec::default().template;
    let _: (Option<Value>, Option<BTreeMap<String, Value>>) = (template.fallback, template.extra);
    let _: Option<Box<MeshContainer>> = template.peer;
}

#[test]
fn a_patch_is_extracted_from_k8s_openapis_object() {
    let entry = json!({
        "manager": "scaler", "operation": "Apply", "apiVersion": "apps/v1",
        "fieldsType": "FieldsV1", "fieldsV1": {"f:spec": {"f:replicas": {}}},
    });
    let object = json!({"metadata": {"name": "shop", "uid": "1", "managedFields": [entry]}, "spec": {"replicas": 3, "paused": true}});
    let object: apps::Deployment = from_value(object).unwrap();
    let nothing = DeploymentPatch::new("shop").with_uid("1");
    let expected = nothing.clone().with_spec(DeploymentSpecPatch::default().with_replicas(3));
    assert_eq!(DeploymentPatch::extract_from(&object, "scaler"), Ok(expected));
    assert_eq!(DeploymentPatch::extract_status_from(&object, "scaler"), Ok(nothing));

    // The server omits a zero, and k8s-openapi a field that it doesn't know. Only the second is a loss.
    for (key, is_lost) in [("f:minReadySeconds", false), ("f:ofTheFuture", true)] {
        let mut object = object.clone();
        object.metadata.managed_fields.as_mut().unwrap()[0].fields_v1.as_mut().unwrap().0["f:spec"][key] = json!({});
        let error = is_lost.then(|| crds::ExtractError::Unheld { path: vec!["f:spec".into(), key.into()] });
        assert_eq!(DeploymentPatch::extract_from(&object, "scaler").err(), error);
    }
}

#[test]
fn a_micro_time_is_written_with_six_digits() {
    let time = k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime("2030-01-02T03:04:05.1Z".parse().unwrap());
    assert_eq!(crds::DateTime::from(time).as_str(), "2030-01-02T03:04:05.100000Z");
}
