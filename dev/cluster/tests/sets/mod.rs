//! `Applier` and `Desired`. CI also runs these on a server that insists on namespaces.

mod drift;
mod faults;
mod named;
mod owned;
mod plan;
mod pruning;
mod waiting;

use crds::prelude::*;
use crds::{Applier, Change, Desired, Failure, Report};
use crds_cluster_tests::{Cluster, Tap};
use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Namespace};
use kube::api::{DynamicObject, Patch, PatchParams};
use kube::{Api, Client, Resource, ResourceExt};
use serde_json::{Value, from_value, json};

use crate::conditions::by;

/// The server with a namespace of the test's own, and an applier whose requests are tapped.
struct Bench {
    cluster: Cluster,
    namespace: &'static str,
    tap: Tap,
    tapped: Client,
    applier: Applier,
}

impl Bench {
    async fn new(namespace: &'static str) -> Self {
        let cluster = Cluster::connect().await;
        Api::all(cluster.client.clone())
            .apply_object(&Namespace::default().named(namespace), &by("setup"))
            .await
            .unwrap();
        let (tap, tapped) = Tap::on(&cluster.client);
        Self { cluster, namespace, tap, applier: Applier::new(tapped.clone(), "deployer"), tapped }
    }

    /// As after a restart.
    fn new_applier(&self) -> Applier {
        Applier::new(self.tapped.clone(), "deployer")
    }

    fn set(&self) -> Desired {
        Desired::named("shop").in_namespace(self.namespace)
    }

    fn api<K: Resource<DynamicType = (), Scope = NamespaceResourceScope>>(&self) -> Api<K> {
        Api::namespaced(self.cluster.client.clone(), self.namespace)
    }

    async fn config_maps(&self) -> Vec<String> {
        self.api::<ConfigMap>().list(&Default::default()).await.unwrap().iter().map(ResourceExt::name_any).collect()
    }

    /// A merge patch by someone else.
    async fn intrude<K>(&self, name: &str, patch: Value) -> K
    where
        K: Resource<DynamicType = (), Scope = NamespaceResourceScope>
            + Clone
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
        self.api().patch(name, &PatchParams::apply("intruder"), &Patch::Merge(patch)).await.unwrap()
    }
}

fn settings(name: &str, value: &str) -> ConfigMap {
    ConfigMap { data: Some([("mode".into(), value.into())].into()), ..ConfigMap::default() }.named(name)
}

fn deployment(name: &str, image: &str) -> Deployment {
    let env = json!([{"name": "A", "value": ""}, {"name": "B", "value": "$(A)"}]);
    let container = json!({"name": "app", "image": image, "env": env, "resources": {"limits": {"cpu": "0.5"}}});
    let template =
        json!({"metadata": {"labels": {"app": name}}, "spec": {"hostNetwork": false, "containers": [container]}});
    from_value(
        json!({"metadata": {"name": name}, "spec": {"selector": {"matchLabels": {"app": name}}, "template": template}}),
    )
    .unwrap()
}

fn dynamic(yaml: &str) -> DynamicObject {
    crds::from_yaml(yaml).unwrap()
}

fn changes(report: &Report) -> Vec<(&str, &Change)> {
    report.outcomes.iter().map(|outcome| (outcome.name.as_str(), &outcome.change)).collect()
}

#[track_caller]
fn assert_fails(result: Result<Report, Failure>, texts: &[&str]) -> Report {
    let failure = result.unwrap_err();
    assert!(texts.iter().all(|text| failure.to_string().contains(text)), "{failure}");
    failure.report
}
