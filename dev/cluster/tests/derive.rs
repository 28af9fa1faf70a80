//! Generated types as fields of a CRD that kube derives.

use crds::prelude::*;
use crds_cluster_tests::{Cluster, refusal};
use crds_types::gateway::v1::{
    HTTPRoute, HTTPRouteSpecRulesTimeouts, ListenerSet, ListenerSetSpec, ListenerSetSpecListeners,
    ListenerSetSpecParentRef,
};
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{Patch, PatchParams, PostParams};
use kube::{Api, CustomResource, CustomResourceExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::corners::{GadgetSpec, gadget_spec};

#[derive(Clone, CustomResource, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Shop", namespaced)]
struct ShopSpec {
    listener: ListenerSetSpecListeners,
    template: Option<ListenerSet>,
    gadget: Option<GadgetSpec>,
    database: Option<crds_types::postgresql::v1::ClusterSpec>,
    surge: Option<crds::IntOrString>,
    // The server refuses a null for any enum, even a nullable one.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<crds::ConditionStatus>,
    conditions: Vec<crds::Condition>,
}

#[tokio::test]
async fn it_installs_keeps_every_field_and_checks_them() {
    let cluster = Cluster::with([Shop::crd()]).await;
    let shops = Api::<Shop>::default_namespaced(cluster.client.clone());
    let listener = ListenerSetSpecListeners::new("web", 80, "HTTP");
    let template =
        ListenerSet::new("inner", ListenerSetSpec::new([listener.clone()], ListenerSetSpecParentRef::new("edge")));
    let spec = ShopSpec {
        listener,
        template: Some(template.with_label("kept", "yes")),
        gadget: Some(serde_json::from_value(gadget_spec()).unwrap()),
        database: None,
        surge: Some("25%".into()),
        state: None,
        conditions: vec![crds::Condition::new(crds::DateTime::now(), "", "Fine", true.into(), "Ready")],
    };
    assert_eq!(shops.create(&PostParams::default(), &Shop::new("shop", spec.clone())).await.unwrap().spec, spec);

    for (listener, field) in [
        (json!({"port": null}), "spec.listener.port"),
        (json!({"port": "eighty"}), "spec.listener.port"),
        (json!({"tls": {"mode": "Sometimes"}}), "spec.listener.tls.mode"),
    ] {
        let patch = Patch::Merge(json!({"spec": {"listener": listener}}));
        let status = refusal(shops.patch("shop", &PatchParams::default(), &patch).await);
        assert_eq!(status.details.unwrap().causes[0].field, field);
    }
}

#[derive(Clone, CustomResource, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Stall", namespaced, status = "StallStatus")]
struct StallSpec {
    surge: Option<crds::IntOrString>,
    state: Option<crds::ConditionStatus>,
    gadget: Option<GadgetSpec>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
struct StallStatus {
    state: Option<crds::ConditionStatus>,
    open: bool,
}

#[tokio::test]
async fn a_whole_object_of_any_type_is_applied() {
    let cluster = Cluster::connect().await;
    let params = PatchParams::apply("me");
    crds::install_crds(&cluster.client, [Stall::crd()], &params).await.unwrap();
    let stalls = Api::<Stall>::default_namespaced(cluster.client.clone());
    // The gadget's nulls are meant, and those of the two `None`s are not.
    let spec = StallSpec { gadget: Some(serde_json::from_value(gadget_spec()).unwrap()), ..StallSpec::default() };
    let stall = stalls.apply_object(&Stall::new("one", spec.clone()).with_label("a", "b"), &params).await.unwrap();
    assert_eq!(stall.spec, spec);

    // As fetched, with `managedFields`.
    let mut stall = stalls.apply_object(&stall.with_label("c", "d"), &params).await.unwrap();
    stall.status = Some(StallStatus { state: None, open: true });
    assert_eq!(stalls.apply_object_status(&stall, &params).await.unwrap().status, stall.status);
    assert!(refusal(stalls.apply_object(&stall, &params).await).is_conflict());

    let (before, merging) = (stalls.get("one").await.unwrap(), PatchParams::default());
    let mut after = before.clone();
    (after.spec.surge, after.spec.gadget) = (Some(1.into()), None);
    assert_eq!(stalls.merge(&before, &after, &merging).await.unwrap().spec, after.spec);
    after.status = None;
    assert!(stalls.merge(&before, &after, &merging).await.unwrap_err().to_string().contains("merge_status"));

    let maps = Api::<ConfigMap>::default_namespaced(cluster.client.clone());
    let child = maps.apply_object(&ConfigMap::default().named("stall").with_owner(&stall), &params).await.unwrap();
    let owner = &child.metadata.owner_references.unwrap()[0];
    assert_eq!((owner.kind.as_str(), Some(&owner.uid)), ("Stall", stall.metadata.uid.as_ref()));

    let mut rival = Stall::crd().named("booths.example.com");
    (rival.spec.names.plural, rival.spec.names.singular) = ("booths".into(), None);
    let refused = refusal(crds::install_crds(&cluster.client, [rival.clone()], &params).await);
    assert!(refused.message.contains("already in use"));
    (rival.spec.names.kind, rival.spec.names.list_kind) = ("Booth".into(), Some("BoothList".into()));
    rival.spec.names.singular = Some("booth".into());
    crds::install_crds(&cluster.client, [rival], &params).await.unwrap();
}

#[derive(Clone, CustomResource, Debug, Deserialize, JsonSchema, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Whole", namespaced)]
struct WholeSpec {
    #[schemars(transform = crds::whole_schema::<HTTPRoute>("spec.rules[].timeouts"))]
    timeouts: Option<HTTPRouteSpecRulesTimeouts>,
    #[schemars(transform = crds::whole_schema::<ListenerSet>("spec.listeners"))]
    listeners: Vec<ListenerSetSpecListeners>,
    #[schemars(transform = crds::whole_schema::<crds_types::postgresql::v1::Cluster>("spec"))]
    database: Option<crds_types::postgresql::v1::ClusterSpec>,
}

#[tokio::test]
async fn a_whole_schema_keeps_its_bounds_list_keys_and_rules() {
    let cluster = Cluster::with([Whole::crd()]).await;
    let apply = async |manager: &str, spec| {
        let object =
            json!({"apiVersion": "example.com/v1", "kind": "Whole", "metadata": {"name": "one"}, "spec": spec});
        Api::<Whole>::default_namespaced(cluster.client.clone())
            .patch("one", &PatchParams::apply(manager), &Patch::Apply(object))
            .await
    };
    let listener = |name, port| json!([{"name": name, "port": port, "protocol": "HTTP"}]);
    apply("one", json!({"listeners": listener("a", 80), "timeouts": null})).await.unwrap();
    assert_eq!(apply("two", json!({"listeners": listener("b", 81)})).await.unwrap().spec.listeners.len(), 2);
    assert!(refusal(apply("two", json!({"listeners": listener("b", 70000)})).await).message.contains("65535"));
    let timeouts = json!({"request": "1s", "backendRequest": "2s"});
    assert!(refusal(apply("two", json!({"timeouts": timeouts})).await).message.contains("backendRequest"));
}
