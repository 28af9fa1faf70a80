//! Waiting for a set. The tests play the controllers.

use std::time::Duration;

use crds::Readiness;
use crds_types::cert_manager::v1::Certificate;
use k8s_openapi::api::batch::v1::Job;
use kube::discovery::{Discovery, Scope};

use super::*;
use crate::conditions::{Oven, OvenPatch, holds};

const LONG: Duration = Duration::from_secs(120);

async fn report<K>(api: Api<K>, name: &str, status: Value)
where
    K: serde::de::DeserializeOwned,
{
    api.patch_status(name, &Default::default(), &Patch::Merge(json!({"status": status}))).await.unwrap();
}

#[tokio::test]
async fn it_names_what_is_pending_tells_of_progress_and_ends_when_all_is_ready() {
    let bench = Bench::new("set-waiting").await;
    bench.cluster.install([Certificate::crd()]).await;
    let spec = "{secretName: tls, issuerRef: {name: public}}";
    let is_on = |map: &ConfigMap| {
        if map.labels().contains_key("on") { Readiness::Ready } else { Readiness::Pending("off".into()) }
    };
    let desired = (bench.set().with(settings("plain", "1")).with(settings("tested", "1")).ready_when(is_on))
        .with(dynamic(&format!(
            "{{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {{name: tls}}, spec: {spec}}}"
        )))
        .with(deployment("web", "shop:1"));
    assert_fails(bench.applier.wait(&desired, Duration::from_secs(1)).await, &["plain: pending: it doesn't exist"]);
    bench.applier.apply(&desired).await.unwrap();
    let pending =
        ["tested: pending: off", "tls: pending: Ready is not reported yet", "web: pending: replicas is 0 of 1"];
    let timed_out = assert_fails(bench.applier.wait(&desired, Duration::from_secs(1)).await, &pending);
    assert!(timed_out.to_string().ends_with("\n1 of 4 ready"));

    let (told, mut heard) = tokio::sync::mpsc::unbounded_channel();
    let waiting = bench.applier.wait_with(&desired, LONG, move |outcome| told.send(outcome.to_string()).unwrap());
    let controllers = async {
        let mut hear = async |text: &str| while !heard.recv().await.unwrap().contains(text) {};
        hear("tested: pending").await;
        bench.intrude::<ConfigMap>("tested", json!({"metadata": {"labels": {"on": ""}}})).await;
        hear("tested: ready").await;
        let condition = |r#type, reason| json!({"type": r#type, "status": "True", "reason": reason});
        report(bench.api::<Certificate>(), "tls", json!({"conditions": [condition("Ready", "Issued")]})).await;
        let conditions = [condition("Available", "Up"), condition("Progressing", "NewReplicaSetAvailable")];
        let counts = json!({"replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1, "conditions": conditions});
        report(bench.api::<Deployment>(), "web", counts).await;
        heard
    };
    assert_eq!(tokio::join!(waiting, controllers).0.unwrap().readiness(), Readiness::Ready);
}

#[tokio::test]
async fn it_fails_as_soon_as_a_member_does() {
    let bench = Bench::new("set-failing").await;
    let template = "{spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}";
    let job = dynamic(&format!(
        "{{apiVersion: batch/v1, kind: Job, metadata: {{name: migrate}}, spec: {{template: {template}}}}}"
    ));
    let desired = bench.set().with(job).with(deployment("web", "shop:1"));
    bench.applier.apply(&desired).await.unwrap();
    let conditions = ["FailureTarget", "Failed"]
        .map(|r#type| json!({"type": r#type, "status": "True", "reason": "BackoffLimitExceeded"}));
    let failing =
        report(bench.api::<Job>(), "migrate", json!({"startTime": "2030-01-02T03:04:05Z", "conditions": conditions}));
    let (waited, ()) = tokio::join!(tokio::time::timeout(LONG, bench.applier.wait(&desired, LONG * 10)), failing);
    assert_fails(waited.unwrap(), &["migrate: failed: Failed is True: BackoffLimitExceeded"]);
}

#[tokio::test]
async fn available_dates_the_status_where_there_is_no_ready() {
    let (bench, first) = Bench::with_object::<Oven>("set-available").await;
    let report = async |live: &Oven, r#type| {
        bench
            .api::<Oven>()
            .apply_status(&OvenPatch::new("it").with_condition(live, holds(r#type)), &by(r#type))
            .await
            .unwrap()
    };
    let second: Oven = bench.sized(2).await;
    report(&first, "Available").await;
    let audited = report(&second, "Audited").await;
    assert!(matches!(crds::readiness(&audited), Readiness::Pending(_)), "{}", json!(audited.status));
    assert_eq!(crds::readiness(&report(&audited, "Available").await), Readiness::Ready);
}

#[tokio::test]
async fn a_listed_built_in_object_is_judged_without_its_kind() {
    let (bench, mut judged) = (Bench::new("set-listed").await, 0);
    let samples: Vec<Value> = crds::from_yaml(include_str!("../built_in.yaml")).unwrap();
    let discovery = Discovery::new(bench.cluster.client.clone()).filter(&["", "apps", "batch"]).run().await.unwrap();
    for (resource, capabilities) in discovery.groups().flat_map(|group| group.recommended_resources()) {
        let sample = samples.iter().find(|it| it["kind"] == resource.kind && capabilities.scope == Scope::Namespaced);
        let Some(mut sample) = sample.filter(|it| it["kind"] != "ReplicationController").cloned() else { continue };
        (sample["apiVersion"], sample["metadata"]["name"]) = (resource.api_version.as_str().into(), "it".into());
        let api = Api::<DynamicObject>::namespaced_with(bench.cluster.client.clone(), bench.namespace, &resource);
        let Ok(whole) = api
            .create(&kube::api::PostParams { dry_run: true, ..Default::default() }, &from_value(sample).unwrap())
            .await
        else {
            continue;
        };
        let listed = DynamicObject { types: None, ..whole.clone() };
        assert_eq!(crds::readiness(&listed), crds::readiness(&whole), "{}", resource.kind);
        judged += 1;
    }
    assert!(judged >= 10, "{judged}");
}
