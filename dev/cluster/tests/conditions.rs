//! Conditions of each shape, with two writers and a stale cache.

use crds::prelude::*;
use crds::{ConditionUpdate, CustomResource};
use crds_cluster_tests::{Cluster, refusal};
use futures::future::join_all;
use kube::api::{Patch, PatchParams};
use kube::{Api, CustomResourceExt, ResourceExt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

crds::crd_types!("../../tests/fixtures/reports.yaml");

pub fn by(manager: &str) -> PatchParams {
    PatchParams::apply(manager).force()
}

pub fn holds(r#type: &str) -> ConditionUpdate {
    ConditionUpdate::new(r#type, true, "Fine")
}

/// The server with one object of this kind, named `one`.
pub async fn stored<K>() -> (Cluster, Api<K>, K)
where
    K: CustomResource<Scope = k8s_openapi::NamespaceResourceScope>,
{
    let cluster = Cluster::with([K::crd()]).await;
    let api = Api::default_namespaced(cluster.client.clone());
    let live = resize(&api, 1).await;
    (cluster, api, live)
}

async fn resize<K: CustomResource>(api: &Api<K>, size: i32) -> K {
    let patch = serde_json::from_value(json!({"metadata": {"name": "one"}, "spec": {"size": size}})).unwrap();
    api.apply(&patch, &by("user")).await.unwrap()
}

fn types(object: &impl Serialize) -> Vec<Value> {
    json!(object)["status"]["conditions"].as_array().into_iter().flatten().map(|it| it["type"].clone()).collect()
}

#[tokio::test]
async fn a_list_without_keys_keeps_the_conditions_of_others() {
    let (_cluster, api, stale) = stored::<Kettle>().await;
    let report = async |live: &Kettle, manager, update| {
        api.apply_status(&KettlePatch::new("one").with_condition(live, update), &by(manager)).await.unwrap()
    };
    report(&stale, "heater", holds("Ready")).await;
    let both = report(&stale, "auditor", holds("Audited")).await;
    assert_eq!(types(&both), ["Ready", "Audited"]);
    assert_eq!(report(&both, "heater", holds("Ready")).await, both);
    assert_eq!(report(&both, "auditor", holds("Audited")).await, both);

    // The auditor owns the list now, so its extract holds the heater's old condition.
    report(&both, "heater", ConditionUpdate::new("Ready", false, "Cold")).await;
    let extract =
        both.extract_status("auditor").unwrap().with_condition(&both, holds("Audited").with_message("Again."));
    assert!(api.apply_status(&extract, &by("auditor")).await.unwrap().condition("Ready").unwrap().is_false());

    let note = KettlePatch::new("one").with_status(KettleStatusPatch::default().with_note("No conditions."));
    assert_eq!(types(&api.apply_status(&note, &by("auditor")).await.unwrap()), ["Ready", "Audited"]);
    let released = api.release_status("one", &by("auditor")).await.unwrap();
    assert_eq!((types(&released).len(), released.status.unwrap().note), (2, None));
}

#[tokio::test]
async fn writers_at_the_same_time_lose_nothing() {
    let (_cluster, api, stale) = stored::<Kettle>().await;
    let replies = join_all((0..12).map(async |writer| {
        let name = format!("Writer{writer}");
        api.apply_status(&KettlePatch::new("one").with_condition(&stale, holds(&name)), &by(&name)).await
    }));
    assert!(replies.await.iter().all(Result::is_ok));
    assert_eq!(types(&api.get("one").await.unwrap()).len(), 12);
}

#[tokio::test]
async fn each_controller_keeps_its_own_parents() {
    let (_cluster, api, _) = stored::<Kettle>().await;
    let report = async |controller: &str, names: &[&str]| {
        let parent = |name: &&str| KettleStatusParents::default().with_controller_name(controller).with_name(*name);
        let status = KettleStatusPatch::default().with_parents(names.iter().map(parent));
        let live = api.apply_status(&KettlePatch::new("one").with_status(status), &by(controller)).await.unwrap();
        live.status.unwrap().parents.unwrap().into_iter().map(|it| it.name.unwrap()).collect::<Vec<_>>()
    };
    report("a", &["a1", "a2"]).await;
    assert_eq!(report("b", &["b1"]).await, ["a1", "a2", "b1"]);
    assert_eq!(report("a", &["a3"]).await, ["a3", "b1"]);
}

#[derive(Clone, Debug, Default, Deserialize, kube::CustomResource, schemars::JsonSchema, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Pot", namespaced, status = "PotStatus")]
pub struct PotSpec {}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema, Serialize)]
pub struct PotStatus {
    #[schemars(with = "Vec<crds::Condition>")]
    conditions: Vec<k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition>,
}

#[tokio::test]
async fn a_derived_status_keeps_them_unless_it_was_read_whole() {
    let cluster = Cluster::with([Pot::crd()]).await;
    let api = Api::<Pot>::default_namespaced(cluster.client.clone());
    let mut live = api.apply_object(&Pot::new("one", PotSpec {}), &by("user")).await.unwrap();
    for (manager, r#type) in [("heater", "Ready"), ("auditor", "Audited")] {
        let mut report = Pot::new("one", PotSpec {});
        holds(r#type).set_in(&mut report.status.insert(PotStatus::default()).conditions);
        live = api.apply_object_status(&report, &by(manager)).await.unwrap();
    }
    assert_eq!(types(&live), ["Ready", "Audited"]);
    live.status.as_mut().unwrap().conditions.remove(0);
    assert_eq!(types(&api.apply_object_status(&live, &by("auditor")).await.unwrap()), ["Audited"]);
}

#[tokio::test]
async fn another_condition_does_not_make_an_old_ready_look_current() {
    let (_cluster, api, first) = stored::<Oven>().await;
    // Nobody forces, so the two must not meet over the generation either.
    let report = async |live: &Oven, r#type| {
        let patch = OvenPatch::new("one").with_condition(live, holds(r#type));
        api.apply_status(&patch, &PatchParams::apply(r#type)).await.unwrap()
    };
    // The auditor's cache has the new spec, and not yet the report on the old one.
    let second = resize(&api, 2).await;
    report(&first, "Ready").await;
    let audited = report(&second, "Audited").await;
    assert!(!crds::is_ready()(Some(&audited)));
    assert_eq!(report(&audited, "Audited").await, audited);

    let ready = report(&audited, "Ready").await;
    assert!(crds::is_ready()(Some(&ready)));
    assert_eq!(report(&audited, "Audited").await, ready);
}

#[tokio::test]
async fn a_generation_is_written_and_read_as_text() {
    let (_cluster, api, _) = stored::<Canary>().await;
    let live = resize(&api, 2).await;
    let live =
        api.apply_status(&CanaryPatch::new("one").with_condition(&live, holds("Ready")), &by("me")).await.unwrap();
    assert_eq!(json!(live.status)["observedGeneration"], "2");
    assert!(live.condition("Ready").unwrap().is_current() && !crds::is_ready()(Some(&resize(&api, 3).await)));
}

#[tokio::test]
async fn a_required_heartbeat_is_written_and_settles() {
    let (_cluster, api, live) = stored::<Mesh>().await;
    let report =
        async |live| api.apply_status(&MeshPatch::new("one").with_condition(live, holds("Ready")), &by("me")).await;
    let reported = report(&live).await.unwrap();
    assert_eq!(report(&reported).await.unwrap(), reported);

    let text = json!([{"type": "Ready", "status": "True", "lastProbeTime": "2030-01-02T03:04:05Z", "observedGeneration": "1"}]);
    let patch = Patch::Merge(json!({"status": {"conditions": text}}));
    assert!(
        api.patch_status("one", &Default::default(), &patch).await.unwrap().condition("Ready").unwrap().is_current()
    );
}

#[tokio::test]
async fn without_a_status_subresource_two_writers_settle() {
    let (_cluster, api, mut live) = stored::<Flat>().await;
    let mut versions = Vec::new();
    for r#type in ["Ready", "Audited", "Ready", "Audited"] {
        live = api.apply(&FlatPatch::new("one").with_condition(&live, holds(r#type)), &by(r#type)).await.unwrap();
        versions.push(live.resource_version());
    }
    assert_eq!((&versions[1], &versions[1]), (&versions[2], &versions[3]));
    assert!(crds::is_ready()(Some(&live)) && live.condition("Audited").is_some());
}

#[tokio::test]
async fn a_long_message_is_cut_to_fit() {
    let (_cluster, api, live) = stored::<Lamp>().await;
    let failed = ConditionUpdate::new("Ready", false, "Failed").with_message("é".repeat(40_000));
    let live = api.apply_status(&LampPatch::new("one").with_condition(&live, failed), &by("me")).await.unwrap();
    assert_eq!(live.condition("Ready").unwrap().message, Some(&*"é".repeat(20)));
}

#[tokio::test]
async fn a_built_in_kind_takes_a_long_message_too() {
    use crds_types::kubernetes::v1::{PodDisruptionBudget, PodDisruptionBudgetPatch};

    let cluster = Cluster::connect().await;
    let api = Api::<PodDisruptionBudget>::default_namespaced(cluster.client.clone());
    let live = api.apply(&PodDisruptionBudgetPatch::new("wordy"), &by("user")).await.unwrap();
    let patch =
        PodDisruptionBudgetPatch::new("wordy").with_condition(&live, holds("Ready").with_message("€".repeat(40_000)));
    let live = api.apply_status(&patch, &by("me")).await.unwrap();
    assert_eq!(live.condition("Ready").unwrap().message.unwrap().len(), 32_766);
}

#[tokio::test]
async fn a_lock_still_holds_where_the_list_is_joined() {
    let (_cluster, api, stale) = stored::<Kettle>().await;
    resize(&api, 2).await;
    let patch = KettlePatch::new("one").with_resource_version(stale.resource_version().unwrap());
    assert!(refusal(api.apply_status(&patch.with_condition(&stale, holds("Ready")), &by("me")).await).is_conflict());
}
