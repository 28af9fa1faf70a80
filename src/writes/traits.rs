//! What kube doesn't derive from k8s-openapi's traits.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta;
use kube::core::{DynamicObject, ObjectList, TypeMeta};

use crate::CustomResource;

/// kube's list of these objects.
pub fn to_object_list<K: CustomResource>(metadata: ListMeta, items: Vec<K>) -> ObjectList<K> {
    ObjectList {
        types: TypeMeta { api_version: K::API_VERSION.to_owned(), kind: K::LIST_KIND.to_owned() },
        metadata,
        items,
    }
}

/// Fails for an object of another kind or version.
pub fn from_dynamic<K: CustomResource>(object: &DynamicObject) -> serde_json::Result<K> {
    serde_json::from_value(serde_json::to_value(object)?)
}

/// Fails only for what JSON cannot hold, such as a NaN.
pub fn to_dynamic(resource: &impl CustomResource) -> serde_json::Result<DynamicObject> {
    serde_json::from_value(serde_json::to_value(resource)?)
}
