//! `install_crds` returns only once the definition is in force.

use crds::install_crds;
use crds::prelude::*;
use crds_cluster_tests::{Cluster, refusal};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use kube::{Api, Client};
use serde_json::{Value, json};

use crate::conditions::by;

const GROUP: &str = "made.example.test";

fn definition(name: &str, fields: Value) -> CustomResourceDefinition {
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": fields}});
    let spec = json!({
        "group": GROUP, "scope": "Cluster", "names": {"kind": name.to_uppercase(), "plural": format!("{name}s")},
        "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}],
    });
    serde_json::from_value(json!({"metadata": {"name": format!("{name}s.{GROUP}")}, "spec": spec})).unwrap()
}

fn objects(client: &Client, name: &str) -> (Api<DynamicObject>, ApiResource) {
    let kind = GroupVersionKind::gvk(GROUP, "v1", &name.to_uppercase());
    let kind = ApiResource::from_gvk_with_plural(&kind, &format!("{name}s"));
    (Api::all_with(client.clone(), &kind), kind)
}

#[tokio::test]
async fn one_that_is_being_deleted_is_an_error() {
    let Cluster { client, .. } = &Cluster::connect().await;
    install_crds(client, [definition("dying", json!({}))], &by("me")).await.unwrap();
    let (api, kind) = objects(client, "dying");
    api.apply_object(&DynamicObject::new("held", &kind).with_finalizer("example.test/tidy"), &by("me")).await.unwrap();
    let definitions = Api::<CustomResourceDefinition>::all(client.clone());
    definitions.delete(&format!("dyings.{GROUP}"), &Default::default()).await.unwrap();
    let refused = refusal(install_crds(client, [definition("dying", json!({}))], &by("me")).await);
    assert!(refused.message.contains("being deleted"), "{refused}");
}

#[tokio::test]
async fn an_update_whose_new_short_name_is_taken_is_an_error() {
    let Cluster { client, .. } = &Cluster::connect().await;
    let [mut first, mut second] = ["first", "second"].map(|name| definition(name, json!({})));
    first.spec.names.short_names = Some(vec!["taken".into()]);
    install_crds(client, [first.clone(), second.clone()], &by("me")).await.unwrap();
    second.spec.names.short_names = first.spec.names.short_names;
    assert!(refusal(install_crds(client, [second], &by("me")).await).message.contains("already in use"));
}

#[tokio::test]
async fn an_upgraded_schema_is_served_at_once() {
    let Cluster { client, .. } = &Cluster::connect().await;
    let (api, kind) = objects(client, "race");
    install_crds(client, [definition("race", json!({}))], &by("me")).await.unwrap();
    // The server delays creates for a definition that is only seconds old, which would hide the race.
    tokio::time::sleep(std::time::Duration::from_secs(6)).await;
    for field in (0..100).map(|round| format!("f{round}")) {
        install_crds(client, [definition("race", json!({&field: {"type": "string"}}))], &by("me")).await.unwrap();
        let object = DynamicObject::new(&field, &kind).data(json!({&field: "new"}));
        assert_eq!(api.create(&Default::default(), &object).await.unwrap().data[&field], "new");
    }
}
