//! Ties k8s-openapi's type of a built-in kind to the Patch that was generated for that kind.
//!
//! Generated code cannot name k8s-openapi's type, which exists only under some of its version features.
//! So both sides name their kind by a number, and the compiler compares those.

use k8s_openapi::api::*;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use k8s_openapi::{Metadata, Resource, apiextensions_apiserver, kube_aggregator};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{ResourcePatch, TakesPatch, sealed};

/// One of k8s-openapi's kinds.
pub trait BuiltIn: Metadata<Ty = ObjectMeta> + Serialize + DeserializeOwned + sealed::Target {}

/// A Patch that was generated from an OpenAPI document.
#[doc(hidden)]
pub trait BuiltInPatch: ResourcePatch {
    type Id;
}

/// A type for each version of each kind.
#[doc(hidden)]
pub struct KindId<const NUMBER: u64>;

/// FNV-1a of the two names.
#[doc(hidden)]
pub const fn kind_number(api_version: &str, kind: &str) -> u64 {
    const fn digest(mut hash: u64, mut bytes: &[u8]) -> u64 {
        while let [byte, rest @ ..] = bytes {
            (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), rest);
        }
        hash
    }

    digest(digest(0xcbf2_9ce4_8422_2325, api_version.as_bytes()), kind.as_bytes())
}

macro_rules! built_in {
    ($($($module:ident)::+ { $($kind:ident)* })*) => {$(
        const _: () = {
            use $($module)::+ as module;
            $(
                impl BuiltIn for module::$kind {}
                impl sealed::Target for module::$kind {}

                #[diagnostic::do_not_recommend]
                impl<P> TakesPatch<P> for module::$kind
                where
                    P: BuiltInPatch<Id = KindId<{ kind_number(module::$kind::API_VERSION, module::$kind::KIND) }>>,
                {}
            )*
        };
    )*};
}

built_in! {
    admissionregistration::v1 {
        MutatingWebhookConfiguration ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding
        ValidatingWebhookConfiguration
    }
    apiextensions_apiserver::pkg::apis::apiextensions::v1 { CustomResourceDefinition }
    apps::v1 { ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet }
    autoscaling::v1 { HorizontalPodAutoscaler }
    autoscaling::v2 { HorizontalPodAutoscaler }
    batch::v1 { CronJob Job }
    certificates::v1 { CertificateSigningRequest }
    coordination::v1 { Lease }
    k8s_openapi::api::core::v1 {
        ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod PodTemplate
        ReplicationController ResourceQuota Secret Service ServiceAccount
    }
    discovery::v1 { EndpointSlice }
    events::v1 { Event }
    flowcontrol::v1 { FlowSchema PriorityLevelConfiguration }
    kube_aggregator::pkg::apis::apiregistration::v1 { APIService }
    networking::v1 { Ingress IngressClass NetworkPolicy }
    node::v1 { RuntimeClass }
    policy::v1 { PodDisruptionBudget }
    rbac::v1 { ClusterRole ClusterRoleBinding Role RoleBinding }
    scheduling::v1 { PriorityClass }
    storage::v1 { CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment }
}

k8s_openapi::k8s_if_ge_1_33! {
    built_in! { networking::v1 { IPAddress ServiceCIDR } }
}

k8s_openapi::k8s_if_ge_1_34! {
    built_in! {
        resource::v1 { DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice }
        storage::v1 { VolumeAttributesClass }
    }
}
