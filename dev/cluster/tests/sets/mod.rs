//! `Applier` and `Desired`. CI also runs these on a server that insists on namespaces.

mod drift;
mod faults;
mod keeping;
mod named;
mod owned;
mod owners;
mod plan;
mod pruning;
mod status;
mod waiting;

use crds::prelude::*;
use crds::{Applier, Change, CustomResource, Desired, Failure, Report};
use crds_cluster_tests::{Cluster, Tap};
use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Namespace};
use k8s_openapi::api::rbac::v1::{Role, RoleBinding};
use kube::api::{DynamicObject, Patch, PatchParams};
use kube::{Api, Client, Resource, ResourceExt};
use serde_json::{Value, from_value, json};

use crate::conditions::{Lamp, by};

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

    /// With the kind's definition, and an object named `it`.
    async fn with_object<K: CustomResource<Scope = NamespaceResourceScope>>(namespace: &'static str) -> (Self, K) {
        let bench = Self::new(namespace).await;
        bench.cluster.install([K::crd()]).await;
        let live = bench.sized(1).await;
        (bench, live)
    }

    async fn sized<K: CustomResource<Scope = NamespaceResourceScope>>(&self, size: i32) -> K {
        let patch = from_value(json!({"metadata": {"name": "it"}, "spec": {"size": size}})).unwrap();
        self.api::<K>().apply(&patch, &by("user")).await.unwrap()
    }

    async fn lamp(&self) -> Lamp {
        self.api().get("it").await.unwrap()
    }

    /// A client with only these rights in the namespace, besides that to get ConfigMaps.
    async fn user(&self, name: &str, mut rules: Value) -> Client {
        rules.as_array_mut().unwrap().push(json!({"apiGroups": [""], "resources": ["configmaps"], "verbs": ["get"]}));
        let role: Role = from_value(json!({"metadata": {"name": name}, "rules": rules})).unwrap();
        let reference = json!({"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": name});
        let binding =
            json!({"metadata": {"name": name}, "roleRef": reference, "subjects": [{"kind": "User", "name": name}]});
        self.api().apply_object(&role, &by("setup")).await.unwrap();
        self.api().apply_object(&from_value::<RoleBinding>(binding).unwrap(), &by("setup")).await.unwrap();
        let client = Cluster::client_of(Some(name)).await;
        let maps = Api::<ConfigMap>::namespaced(client.clone(), self.namespace);
        crds_cluster_tests::eventually("the role is in force", async || maps.get_opt("any").await.ok()).await;
        client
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
