//! The example controller, which also exercises kube's `Controller` and `finalizer`.

use crds::prelude::*;
use crds_cluster_tests::{Cluster, eventually};
use k8s_openapi::api::core::v1::Service;
use kube::api::{DeleteParams, PatchParams};
use kube::{Api, Client, ResourceExt};
use listenerset_controller::*;
use serde_json::{from_value, json};

#[tokio::test]
async fn it_reconciles_from_creation_to_deletion() {
    // The real definition, which has rules and a default status that the example's sample lacks.
    let mut crd = json!(crds_types::gateway::v1::ListenerSet::crd());
    // As if an earlier release had stored a port that today's type cannot hold.
    let port = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/listeners/items/properties/port";
    crd.pointer_mut(port).unwrap()["maximum"].take();
    let cluster = Cluster::with([from_value(crd).unwrap()]).await;
    let listener = json!({"name": "web", "port": 3_000_000_000u32, "protocol": "HTTP"});
    let spec = from_value(json!({"parentRef": {"name": "edge"}, "listeners": [listener]})).unwrap();
    let any_sets = Api::<ListenerSetPatch>::default_namespaced(cluster.client.clone());
    any_sets.create(&Default::default(), &ListenerSetPatch::new("unreadable").with_spec(spec)).await.unwrap();
    tokio::select! {
        () = run(cluster.client.clone()) => panic!("the controller stopped"),
        () = async {
            life_of_a_set(cluster.client.clone()).await;
            assert_eq!(any_sets.get("unreadable").await.unwrap().finalizers(), [FINALIZER]);
            any_sets.delete("unreadable", &DeleteParams::default()).await.unwrap();
            eventually("it is gone", async || any_sets.get_opt("unreadable").await.unwrap().is_none().then_some(())).await;
        } => {}
    }
}

async fn life_of_a_set(client: Client) {
    let sets = Api::<ListenerSet>::default_namespaced(client.clone());
    let services = Api::<Service>::default_namespaced(client);
    let reconcile = async |ports: &[i32]| {
        let listeners = ports.iter().map(|&port| ListenerSetSpecListeners::new(format!("port-{port}"), port, "HTTP"));
        let set = ListenerSet::new("shop", ListenerSetSpec::new(listeners, ListenerSetSpecParentRef::new("edge")));
        sets.apply(&set.into(), &PatchParams::apply("user")).await.unwrap();
        let is_done = |set: &ListenerSet| set.condition("Programmed").is_some_and(|it| it.is_true() && it.is_current());
        let set = eventually("it is programmed", async || sets.get("shop").await.ok().filter(is_done)).await;
        let service = services.get("shop-listeners").await.unwrap();
        assert_eq!(Some(&service.owner_references()[0].uid), set.metadata.uid.as_ref());
        assert!(service.spec.unwrap().ports.unwrap().iter().map(|open| &open.port).eq(ports));
        set
    };

    let first = reconcile(&[80, 81]).await;
    assert_eq!(first.finalizers(), [FINALIZER]);
    assert_eq!(first.extract_status(MANAGER).unwrap().status.unwrap().conditions.unwrap().len(), 2);

    services.delete("shop-listeners", &DeleteParams::default()).await.unwrap();
    eventually("the child is restored", async || services.get_opt("shop-listeners").await.unwrap()).await;

    let second = reconcile(&[81]).await;
    let [before, after] = [&first, &second].map(|set| set.condition("Programmed").unwrap());
    assert_eq!((after.observed_generation, after.last_transition_time), (Some(2), before.last_transition_time));

    sets.delete("shop", &DeleteParams::default()).await.unwrap();
    eventually("it is finalized", async || sets.get_opt("shop").await.unwrap().is_none().then_some(())).await;
    // No garbage collector runs here, so this was the controller's doing.
    assert_eq!(services.get_opt("shop-listeners").await.unwrap(), None);
}
