//! The example operator.

use app_operator::*;
use crds::prelude::*;
use crds_cluster_tests::Cluster as Server;
use crds_types::cert_manager::v1::Certificate;
use crds_types::external_secrets::v1::ExternalSecret;
use crds_types::gateway::v1::HTTPRoute;
use crds_types::kubernetes::v1::{DeploymentPatch, DeploymentSpecPatch};
use crds_types::postgresql::v1::Cluster;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Service};
use kube::api::{ApiResource, DynamicObject, PatchParams};
use kube::runtime::wait::await_condition;
use kube::{Api, Client};
use serde_json::{from_value, json};

/// The App and then its children.
async fn objects(client: &Client) -> Vec<DynamicObject> {
    let mut objects = Vec::new();
    for resource in [
        ApiResource::erase::<App>(&()),
        ApiResource::erase::<ConfigMap>(&()),
        ApiResource::erase::<Deployment>(&()),
        ApiResource::erase::<Service>(&()),
        ApiResource::erase::<HTTPRoute>(&()),
        ApiResource::erase::<Certificate>(&()),
        ApiResource::erase::<ExternalSecret>(&()),
        ApiResource::erase::<Cluster>(&()),
    ] {
        objects
            .push(Api::<DynamicObject>::default_namespaced_with(client.clone(), &resource).get("store").await.unwrap());
    }
    objects
}

#[tokio::test]
async fn it_converges_then_changes_nothing_leaves_the_replicas_alone_and_drops_a_route() {
    let server = Server::with([HTTPRoute::crd(), Certificate::crd(), ExternalSecret::crd(), Cluster::crd()]).await;
    let (client, user) = (&server.client, PatchParams::apply("user"));
    crds::install_crds(client, [App::crd()], &user).await.unwrap();
    let apps = Api::<App>::default_namespaced(client.clone());
    let (tolerations, resources) =
        (json!([{"key": "spot", "operator": "Exists"}]), json!({"limits": {"memory": "1Gi"}}));
    let spec = AppSpec::new("store.example.com", "store:1", 8080)
        .with_settings([("MODE", "live")])
        .with_tolerations(from_value::<Vec<_>>(tolerations.clone()).unwrap())
        .with_resources(from_value(resources.clone()).unwrap());
    let (tap, tapped) = crds_cluster_tests::Tap::on(client);
    let applier = crds::Applier::new(tapped, MANAGER);
    let converge = async |spec: AppSpec| {
        apps.apply_object(&App::new("store", spec), &user).await.unwrap();
        tokio::select! {
            () = run(client.clone(), applier.clone()) => panic!("the operator stopped"),
            () = tokio::time::sleep(std::time::Duration::from_secs(120)) => panic!("the App did not become ready"),
            ready = await_condition(apps.clone(), "store", crds::is_ready()) => ready.unwrap().unwrap(),
        }
    };

    let app = converge(spec.clone()).await;
    let first = objects(client).await;
    assert!(first[1..].iter().all(|child| child.metadata.owner_references.as_ref().unwrap()[0].name == "store"));
    let (pod, database) = (&first[2].data["spec"]["template"]["spec"], &first[7].data["spec"]);
    assert_eq!([&pod["tolerations"], &database["affinity"]["tolerations"]], [&tolerations; 2]);
    assert_eq!([&pod["containers"][0]["resources"], &database["resources"]], [&resources; 2]);

    // Times are whole seconds, so a new one would not show sooner.
    tokio::time::sleep(std::time::Duration::from_millis(1100)).await;
    tap.take_writes();
    reconcile(&app, &applier).await.unwrap();
    assert_eq!((objects(client).await, tap.take_writes()), (first, vec![]));

    let deployments = Api::<Deployment>::default_namespaced(client.clone());
    let scaled = DeploymentPatch::new("store")
        .in_namespace("default")
        .with_spec(DeploymentSpecPatch::default().with_replicas(5));
    deployments.apply(&scaled, &PatchParams::apply("autoscaler")).await.unwrap();
    converge(spec.with_image("store:2").with_public(false)).await;
    assert_eq!(Api::<HTTPRoute>::default_namespaced(client.clone()).get_opt("store").await.unwrap(), None);
    let deployment = deployments.get("store").await.unwrap();
    assert_eq!(DeploymentPatch::extract_from(&deployment, "autoscaler").unwrap().without_preconditions(), scaled);
    let spec = deployment.spec.unwrap();
    assert_eq!((spec.replicas, spec.template.spec.unwrap().containers[0].image.as_deref()), (Some(5), Some("store:2")));
}
