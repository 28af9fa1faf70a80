//! Writes that would drop a part of what they were given, or remove what the caller could not see.

use crds::prelude::*;
use crds_cluster_tests::{Cluster, refusal};
use crds_types::kubernetes::v1::{ConfigMapPatch, DeploymentPatch, PodPatch, PodStatusPatch};
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Namespace, Pod};
use kube::api::Patch;
use kube::{Api, ResourceExt};
use serde_json::{from_value, json};

use crate::conditions::*;

#[track_caller]
fn assert_not_sent<T: std::fmt::Debug>(reply: kube::Result<T>, reason: &str) {
    let error = reply.unwrap_err();
    assert!(!matches!(error, kube::Error::Api(_)) && error.to_string().contains(reason), "{error}");
}

#[tokio::test]
async fn entries_that_could_not_be_read_are_not_erased() {
    let (_cluster, api, _) = stored::<Kettle>().await;
    let status = json!({"usage": {"a": 1, "big": 3_000_000_000u32}, "sizes": [1, 3_000_000_000u32]});
    let before = api.patch_status("one", &Default::default(), &Patch::Merge(json!({"status": status}))).await.unwrap();

    let mut after = before.clone();
    after.status.get_or_insert_default().usage.get_or_insert_default().insert("mine".into(), 2);
    let merged = api.merge_status(&before, &after, &Default::default()).await.unwrap();
    assert_eq!(json!(merged.status)["usage"], json!({"a": 1, "big": 3_000_000_000u32, "mine": 2}));

    let mut after = merged.clone();
    after.status.get_or_insert_default().sizes.get_or_insert_default().push(2);
    assert_not_sent(api.merge_status(&merged, &after, &Default::default()).await, "\"sizes\"");
    assert_not_sent(api.replace_status("one", &Default::default(), &after).await, "\"sizes\"");
    let patch = KettlePatch::new("one").with_status(after.status.clone().unwrap());
    assert_not_sent(api.apply_status(&patch, &by("me")).await, "\"sizes\"");

    after.status.get_or_insert_default().unknown_fields.remove("sizes");
    let replaced = api.merge_status(&merged, &after, &Default::default()).await.unwrap();
    assert_eq!(replaced.status.unwrap().sizes, Some(vec![2]));
}

#[tokio::test]
async fn a_status_write_owns_and_changes_no_metadata() {
    let (cluster, api, _) = stored::<Lamp>().await;
    let held = LampPatch::new("one").with_label("tier", "gold").with_finalizer("example.test/tidy");
    let live = api.apply(&held, &by("me")).await.unwrap();
    api.apply_object_status(&live.with_status(LampStatus::default()), &by("reporter")).await.unwrap();
    let live = api.apply(&LampPatch::new("one").with_label("tier", "tin"), &kube::api::PatchParams::apply("me")).await;
    assert_eq!(live.unwrap().finalizers(), [""; 0]);

    let pods = Api::<Pod>::default_namespaced(cluster.client.clone());
    let pod: PodPatch = from_value(json!({"spec": {"containers": [{"name": "app", "image": "shop:1"}]}})).unwrap();
    pods.apply(&pod.named("reported"), &by("me")).await.unwrap();
    let report =
        PodPatch::new("reported").with_label("by", "status").with_status(PodStatusPatch::default().with_reason("Seen"));
    let pod = pods.apply_status(&report, &by("reporter")).await.unwrap();
    assert_eq!((pod.metadata.labels, pod.status.unwrap().reason), (None, Some("Seen".into())));
    assert_not_sent(pods.apply(&report, &by("reporter")).await, "apply_status");
}

#[tokio::test]
async fn an_apply_refuses_a_status_that_the_server_would_drop() {
    let (_cluster, api, _) = stored::<Kettle>().await;
    let with = |status| KettlePatch::new("one").with_status(status);
    assert_not_sent(api.apply(&with(KettleStatusPatch::default().with_note("Hot.")), &by("me")).await, "apply_status");
    assert_eq!(api.apply(&with(KettleStatusPatch::default()), &by("me")).await.unwrap().status, None);
}

#[tokio::test]
async fn an_extract_does_not_bring_a_deleted_object_back() {
    let (_cluster, api, live) = stored::<Lamp>().await;
    api.delete("one", &Default::default()).await.unwrap();
    refusal(api.apply(&live.extract("user").unwrap(), &by("user")).await);
    assert_eq!(api.get_opt("one").await.unwrap(), None);
}

#[tokio::test]
async fn an_item_whose_key_was_empty_is_extracted() {
    let cluster = Cluster::connect().await;
    let api = Api::<Deployment>::default_namespaced(cluster.client.clone());
    let container = json!({"name": "app", "image": "shop:1", "ports": [{"containerPort": 80, "protocol": ""}]});
    let template = json!({"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [container]}});
    let patch: DeploymentPatch =
        from_value(json!({"spec": {"selector": {"matchLabels": {"a": "b"}}, "template": template}})).unwrap();
    let live = api.apply(&patch.named("empty-key"), &by("me")).await.unwrap();
    let again = api.apply(&DeploymentPatch::extract_from(&live, "me").unwrap(), &by("me")).await.unwrap();
    let ports = &json!(again)["spec"]["template"]["spec"]["containers"][0]["ports"];
    assert_eq!(*ports, json!([{"containerPort": 80, "protocol": "TCP"}]));
}

#[tokio::test]
async fn an_owner_in_another_namespace_fails_every_write() {
    let (cluster, _, owner) = stored::<Lamp>().await;
    let maps = Api::<ConfigMap>::namespaced(cluster.client.clone(), "kube-public");
    let child = || ConfigMapPatch::new("stray");
    for stray in
        [child().in_namespace("kube-public").with_owner(&owner), child().with_owner(&owner).in_namespace("kube-public")]
    {
        assert_not_sent(maps.apply(&stray, &by("me")).await, "the owner \"one\"");
    }
    assert_eq!(refusal(maps.apply(&child().with_owner(&owner), &by("me")).await).code, 400);
    let whole = ConfigMap::default().named("stray").in_namespace("kube-public").with_owner(&owner);
    assert!(refusal(maps.create(&Default::default(), &whole).await).is_invalid());

    let namespaces = Api::<Namespace>::all(cluster.client.clone());
    let everywhere = Namespace::default().named("stray").with_owner(&owner);
    assert_not_sent(namespaces.apply_object(&everywhere, &by("me")).await, "the owner \"one\"");
    let cluster_wide = namespaces.get("default").await.unwrap();
    let owned = maps.apply(&child().with_owner(&cluster_wide).in_namespace("kube-public"), &by("me")).await.unwrap();
    assert_eq!(Some(&owned.owner_references()[0].uid), cluster_wide.metadata.uid.as_ref());
}

#[test]
fn a_built_in_quantity_may_be_any_number() {
    let limits = |cpu| json!({"spec": {"containers": [{"name": "app", "resources": {"limits": {"cpu": cpu}}}]}});
    let pod: crds_types::kubernetes::v1::Pod = from_value(limits(json!(0.5))).unwrap();
    assert_eq!(json!(pod)["spec"], limits(json!("0.5"))["spec"]);
}
