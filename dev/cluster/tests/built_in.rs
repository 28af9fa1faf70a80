//! The Patch types of the built-in kinds, on the `Api`s of k8s-openapi's types.

use crds::prelude::*;
use crds_cluster_tests::Cluster;
use crds_types::kubernetes::{v1, v2};
use k8s_openapi::api;
use kube::Api;
use kube::api::PatchParams;
use serde_json::{Value, from_value, json};

/// Whether `whole` has all that `part` has. An atomic value comes back with the server's defaults in it.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(key, field)| holds(&whole[key], field)),
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(whole, part)| holds(whole, part))
        }
        _ => whole == part,
    }
}

#[tokio::test]
async fn apply_then_extract_then_apply_changes_nothing() {
    let cluster = Cluster::connect().await;
    let mut objects: Vec<Value> = crds::from_yaml(include_str!("built_in.yaml")).unwrap();
    let params = PatchParams::apply("me");
    macro_rules! check {
        ($($scope:ident $group:ident::$version:ident::$kind:ident $patch:ident,)*) => {$({
            let mut object = objects.remove(0);
            object["metadata"]["name"] = "built-in".into();
            let patch: $version::$patch = from_value(object).unwrap();
            assert_eq!(patch.unknown_field_paths(), [""; 0]);
            let api = Api::<api::$group::$version::$kind>::$scope(cluster.client.clone());
            // The server rewrites a PersistentVolumeClaim on the first write after its creation, whatever that write holds.
            Box::pin(api.apply(&patch, &params)).await.unwrap();
            let applied = Box::pin(api.apply(&patch, &params)).await.unwrap();
            let extracted = $version::$patch::extract_from(&applied, "me").unwrap();
            assert!(holds(&json!(extracted), &json!(patch)), "{extracted:?}\n{patch:?}");
            assert_eq!(Box::pin(api.apply(&extracted, &params)).await.unwrap(), applied);

            // The generated Resource reads the same object, and gives the same Patch.
            let ours = Box::pin(Api::<$version::$kind>::$scope(cluster.client.clone()).get("built-in")).await.unwrap();
            assert_eq!((ours.unknown_field_paths(), ours.extract("me").unwrap()), (vec![], extracted));
        })*};
    }
    check! {
        all core::v1::Namespace NamespacePatch,
        default_namespaced core::v1::ConfigMap ConfigMapPatch,
        default_namespaced core::v1::Secret SecretPatch,
        default_namespaced core::v1::ServiceAccount ServiceAccountPatch,
        default_namespaced core::v1::Service ServicePatch,
        default_namespaced core::v1::LimitRange LimitRangePatch,
        default_namespaced core::v1::ResourceQuota ResourceQuotaPatch,
        all core::v1::PersistentVolume PersistentVolumePatch,
        default_namespaced core::v1::PersistentVolumeClaim PersistentVolumeClaimPatch,
        default_namespaced core::v1::Pod PodPatch,
        default_namespaced core::v1::PodTemplate PodTemplatePatch,
        all core::v1::Node NodePatch,
        default_namespaced apps::v1::Deployment DeploymentPatch,
        default_namespaced apps::v1::ReplicaSet ReplicaSetPatch,
        default_namespaced apps::v1::DaemonSet DaemonSetPatch,
        default_namespaced apps::v1::StatefulSet StatefulSetPatch,
        default_namespaced apps::v1::ControllerRevision ControllerRevisionPatch,
        default_namespaced batch::v1::Job JobPatch,
        default_namespaced batch::v1::CronJob CronJobPatch,
        default_namespaced autoscaling::v2::HorizontalPodAutoscaler HorizontalPodAutoscalerPatch,
        default_namespaced policy::v1::PodDisruptionBudget PodDisruptionBudgetPatch,
        default_namespaced networking::v1::Ingress IngressPatch,
        all networking::v1::IngressClass IngressClassPatch,
        default_namespaced networking::v1::NetworkPolicy NetworkPolicyPatch,
        default_namespaced discovery::v1::EndpointSlice EndpointSlicePatch,
        default_namespaced rbac::v1::Role RolePatch,
        all rbac::v1::ClusterRole ClusterRolePatch,
        default_namespaced rbac::v1::RoleBinding RoleBindingPatch,
        default_namespaced coordination::v1::Lease LeasePatch,
        all scheduling::v1::PriorityClass PriorityClassPatch,
        all node::v1::RuntimeClass RuntimeClassPatch,
        all storage::v1::StorageClass StorageClassPatch,
        all admissionregistration::v1::ValidatingAdmissionPolicy ValidatingAdmissionPolicyPatch,
    }
    assert_eq!(objects, [Value::Null; 0]);
}

#[tokio::test]
async fn a_status_is_applied_extracted_and_released() {
    let cluster = Cluster::connect().await;
    let (nodes, params) = (Api::<api::core::v1::Node>::all(cluster.client.clone()), PatchParams::apply("me"));
    nodes.apply_object(&api::core::v1::Node::default().named("reporting"), &params).await.unwrap();
    let mut report = v1::NodePatch::new("reporting");
    report.set_condition(crds::ConditionUpdate::new("Cool", true, "Fans").with_message("All four turn."));
    let node = nodes.apply_status(&report, &params).await.unwrap();
    assert_eq!(v1::NodePatch::extract_status_from(&node, "me").unwrap().without_preconditions(), report);
    assert_eq!(nodes.release_status("reporting", &params).await.unwrap().status.unwrap().conditions, None);
}

#[tokio::test]
async fn the_servers_own_documents_load() {
    let cluster = Cluster::connect().await;
    let mut kinds = Vec::new();
    for path in cluster.raw("/openapi/v3").await["paths"].as_object().unwrap().keys() {
        if path == "api/v1" || (path.starts_with("apis/") && path.matches('/').count() == 2) {
            let crds = crds_schema::load(&cluster.kubectl(&["get", "--raw", &format!("/openapi/v3/{path}")], ""));
            let crds = crds.unwrap_or_else(|error| panic!("{path}: {error}"));
            crds_codegen::generate(&crds, &Default::default()).unwrap_or_else(|error| panic!("{path}: {error}"));
            kinds.extend(crds.iter().map(|crd| crd.name()));
        }
    }
    for expected in ["pods", "deployments.apps", "customresourcedefinitions.apiextensions.k8s.io"] {
        assert!(kinds.iter().any(|kind| kind == expected), "{expected} is not among {kinds:?}");
    }
}

#[tokio::test]
async fn the_groups_with_modules_of_their_own_work_alike() {
    use crds_types::kubernetes::{
        apiextensions_k8s_io, apiregistration_k8s_io, flowcontrol_apiserver_k8s_io, resource_k8s_io,
    };
    use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions;
    use k8s_openapi::kube_aggregator::pkg::apis::apiregistration;

    let (cluster, params) = (Cluster::connect().await, PatchParams::apply("me"));
    macro_rules! check {
        ($($scope:ident $kind:ty, $patch:ty, $name:literal, $spec:tt;)*) => {$({
            let patch: $patch = from_value(json!({"metadata": {"name": $name}, "spec": $spec})).unwrap();
            assert_eq!(patch.unknown_field_paths(), [""; 0]);
            let api = Api::<$kind>::$scope(cluster.client.clone());
            let extracted = <$patch>::extract_from(&Box::pin(api.apply(&patch, &params)).await.unwrap(), "me").unwrap();
            assert!(holds(&json!(extracted), &json!(patch)), "{extracted:?}\n{patch:?}");
            api.delete($name, &Default::default()).await.unwrap();
        })*};
    }
    let devices = json!({"requests": [{"name": "gpu", "exactly": {"deviceClassName": "gpus"}}]});
    let schema = json!({"type": "object", "properties": {"text": {"type": "string"}}});
    check! {
        all apiextensions::v1::CustomResourceDefinition, apiextensions_k8s_io::v1::CustomResourceDefinitionPatch,
            "memos.apart.example.test", {
                "group": "apart.example.test", "scope": "Cluster", "names": {"kind": "Memo", "plural": "memos"},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
            };
        all apiregistration::v1::APIService, apiregistration_k8s_io::v1::APIServicePatch, "v1.local.example.test",
            {"group": "local.example.test", "version": "v1", "groupPriorityMinimum": 1000, "versionPriority": 1};
        all api::flowcontrol::v1::FlowSchema, flowcontrol_apiserver_k8s_io::v1::FlowSchemaPatch, "apart",
            {"priorityLevelConfiguration": {"name": "catch-all"}};
        all api::flowcontrol::v1::PriorityLevelConfiguration, flowcontrol_apiserver_k8s_io::v1::PriorityLevelConfigurationPatch,
            "apart", {"type": "Limited", "limited": {"limitResponse": {"type": "Reject"}}};
        all api::resource::v1::DeviceClass, resource_k8s_io::v1::DeviceClassPatch, "gpus",
            {"selectors": [{"cel": {"expression": "true"}}]};
        default_namespaced api::resource::v1::ResourceClaim, resource_k8s_io::v1::ResourceClaimPatch, "apart", {"devices": devices};
        default_namespaced api::resource::v1::ResourceClaimTemplate, resource_k8s_io::v1::ResourceClaimTemplatePatch, "apart",
            {"spec": {"devices": devices}};
        all api::resource::v1::ResourceSlice, resource_k8s_io::v1::ResourceSlicePatch, "apart",
            {"driver": "gpu.example.test", "allNodes": true, "pool": {"name": "a", "generation": 1, "resourceSliceCount": 1}};
    }

    // Those groups have types of these names too.
    assert_eq!(json!(v1::ResourceClaim::new("gpu")), json!({"name": "gpu"}));
    assert_eq!(json!(v1::Subject::new("User", "me")), json!({"kind": "User", "name": "me"}));
    let client = v1::WebhookClientConfig::default().with_service(v1::ServiceReference::new("hook", "prod"));
    assert_eq!(json!(client), json!({"service": {"name": "hook", "namespace": "prod"}}));
}
