//! kube's own machinery, on CloudNativePG's Cluster.

use std::pin::pin;

use crds_cluster_tests::Cluster as Server;
use crds_types::postgresql::v1::{Cluster, ClusterSpec};
use futures::StreamExt;
use kube::api::{DynamicObject, ListParams, Patch, PatchParams, PostParams};
use kube::core::DeserializeGuard;
use kube::runtime::reflector::{self, ObjectRef};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, CustomResourceExt, ResourceExt};
use serde_json::json;

fn database(name: &str) -> Cluster {
    Cluster::new(name, ClusterSpec::default().with_instances(1))
}

#[tokio::test]
async fn a_reflector_follows_the_scale_subresource() {
    let server = Server::with([Cluster::crd()]).await;
    let api = Api::<Cluster>::default_namespaced(server.client.clone());
    let created = api.create(&PostParams::default(), &database("orders")).await.unwrap();
    let (store, writer) = reflector::store();
    let mut changes = pin!(watcher(api.clone(), watcher::Config::default()).reflect(writer).applied_objects());
    assert_eq!(changes.next().await.unwrap().unwrap(), created);

    assert_eq!(api.get_scale("orders").await.unwrap().spec.unwrap().replicas, Some(1));
    api.patch_scale("orders", &PatchParams::default(), &Patch::Merge(json!({"spec": {"replicas": 3}}))).await.unwrap();
    changes.next().await.unwrap().unwrap();
    assert_eq!(store.get(&ObjectRef::from_obj(&created)).unwrap().spec.instances, Some(3));
}

#[tokio::test]
async fn a_guard_keeps_one_bad_object_from_failing_the_list() {
    // As if the bad one had been stored under an earlier, looser schema.
    let mut loose = Cluster::crd();
    let anything = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    loose.spec.versions[0].schema = serde_json::from_value(anything).unwrap();
    let server = Server::with([loose]).await;
    let untyped = Api::<DynamicObject>::default_namespaced_with(server.client.clone(), &Cluster::api_resource());
    let [bad, good] = ["bad", "good"].map(|name| DynamicObject::try_from(database(name)).unwrap());
    untyped.create(&PostParams::default(), &bad.data(json!({"spec": {"imageName": 17}}))).await.unwrap();
    let good = Cluster::try_from(untyped.create(&PostParams::default(), &good).await.unwrap()).unwrap();

    let guarded = Api::<DeserializeGuard<Cluster>>::default_namespaced(server.client.clone());
    let list = guarded.list(&ListParams::default()).await.unwrap();
    assert_eq!(list.items[0].name_any(), "bad");
    assert!(list.items[0].0.as_ref().unwrap_err().error.contains("spec.imageName"));
    assert_eq!(list.items[1].0.as_ref().unwrap(), &good);
}
