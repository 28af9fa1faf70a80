//! Types of Gateway API v1.4.1, against a server with the experimental definitions of v1.6.1.

use std::pin::pin;

use crds::CustomResource;
use crds::prelude::*;
use crds_cluster_tests::Cluster;
use crds_types::gateway_experimental::v1 as new;
use futures::StreamExt;
use kube::Api;
use kube::api::{PatchParams, PostParams};
use kube::runtime::{WatchStreamExt, watcher};
use serde_json::{Value, from_value, json};

mod old {
    crds::crd_types!(
        "$CRDS_MIRROR/kubernetes-sigs/gateway-api/v1.4.1/config/crd/standard",
        kinds = ["Gateway", "HTTPRoute"]
    );
}

/// What a watcher that is already running sees of a write.
async fn watched<K: CustomResource>(api: Api<K>, write: impl Future, is_written: impl Fn(&K) -> bool) -> K {
    let mut events = pin!(watcher(api, watcher::Config::default()));
    while !matches!(events.next().await.unwrap().unwrap(), watcher::Event::InitDone) {}
    write.await;
    let mut objects = pin!(events.applied_objects());
    loop {
        let object = objects.next().await.unwrap().unwrap();
        if is_written(&object) {
            return object;
        }
    }
}

fn newer_route() -> Value {
    json!({
        "apiVersion": "gateway.networking.k8s.io/v1",
        "kind": "HTTPRoute",
        "metadata": {"name": "shop", "namespace": "default"},
        "spec": {"useDefaultGateways": "All", "rules": [{
            "retry": {"attempts": 3, "codes": [503]},
            "filters": [
                {"type": "CORS", "cors": {"allowOrigins": ["https://example.com"]}},
                {"type": "ExternalAuth", "externalAuth": {"protocol": "HTTP", "http": {}, "backendRef": {"name": "auth", "port": 80}}},
            ],
        }]},
    })
}

#[tokio::test]
async fn newer_filters_are_watched_and_kept() {
    const PATH: &str = "/apis/gateway.networking.k8s.io/v1/namespaces/default/httproutes/shop";
    let cluster = Cluster::with([new::HTTPRoute::crd()]).await;
    let routes = Api::<old::HTTPRoute>::default_namespaced(cluster.client.clone());
    let newer = Api::<new::HTTPRoute>::default_namespaced(cluster.client.clone());
    let apply = async { newer.apply(&from_value(newer_route()).unwrap(), &PatchParams::apply("new")).await.unwrap() };
    let seen = watched(routes.clone(), apply, |_| true).await;
    let filters = seen.spec.rules.as_ref().unwrap()[0].filters.iter().flatten();
    let other = |name: &str| old::HTTPRouteSpecRulesFiltersType::Other(name.to_owned());
    assert!(filters.map(|filter| filter.r#type.clone()).eq(["CORS", "ExternalAuth"].map(other)));
    let newer_extract = newer.get("shop").await.unwrap().extract("new").unwrap();
    assert_eq!(json!(seen.extract("new").unwrap()), json!(newer_extract));

    let mut expected = cluster.raw(PATH).await["spec"].take();
    expected["hostnames"] = json!(["shop.example.com"]);
    let mut route = routes.get("shop").await.unwrap();
    route.spec.hostnames = Some(vec!["shop.example.com".to_owned()]);
    routes.replace("shop", &PostParams::default(), &route).await.unwrap();
    assert_eq!(cluster.raw(PATH).await["spec"], expected);
    assert_eq!(expected["rules"][0]["retry"]["attempts"], 3);
}

#[tokio::test]
async fn a_status_without_a_once_required_field_is_watched_and_kept() {
    const PATH: &str = "/apis/gateway.networking.k8s.io/v1/namespaces/default/gateways/edge";
    let cluster = Cluster::with([new::Gateway::crd()]).await;
    let gateways = Api::<old::Gateway>::default_namespaced(cluster.client.clone());
    let newer = Api::<new::Gateway>::default_namespaced(cluster.client.clone());
    let patch = from_value(json!({
        "metadata": {"name": "edge"},
        "spec": {
            "gatewayClassName": "any",
            "allowedListeners": {"namespaces": {"from": "All"}},
            "listeners": [{"name": "web", "port": 80, "protocol": "HTTP"}],
        },
        "status": {"attachedListenerSets": 2, "listeners": [{"name": "web", "attachedRoutes": 0, "conditions": []}]},
    }));
    let (patch, params) = (patch.unwrap(), PatchParams::apply("new"));
    let write = async {
        newer.apply(&new::GatewayPatch { status: None, ..Clone::clone(&patch) }, &params).await.unwrap();
        newer.apply_status(&patch, &params).await.unwrap();
    };
    let has_listeners =
        |gateway: &old::Gateway| gateway.status.as_ref().is_some_and(|status| status.listeners.is_some());
    let seen = watched(gateways.clone(), write, has_listeners).await;
    let stored = cluster.raw(PATH).await;
    assert_eq!(stored["status"]["listeners"][0].get("supportedKinds"), None);
    assert_eq!(json!(seen), stored);
    assert_eq!(json!(seen.extract("new").unwrap().spec), json!(patch.spec));

    let mut gateway = gateways.replace("edge", &PostParams::default(), &seen.with_label("seen", "yes")).await.unwrap();
    gateway.status.as_mut().unwrap().listeners.as_mut().unwrap()[0].attached_routes = 1;
    gateways.replace_status("edge", &PostParams::default(), &gateway).await.unwrap();
    let (mut expected, replaced) = (stored, cluster.raw(PATH).await);
    expected["status"]["listeners"][0]["attachedRoutes"] = 1.into();
    assert_eq!((&replaced["spec"], &replaced["status"]), (&expected["spec"], &expected["status"]));
}
