//! The forms in which a program holds the owner of a set.

use std::sync::Arc;

use kube::Resource;
use kube::api::{DynamicObject, ObjectMeta, TypeMeta};

/// What [`Desired::owned_by`](crate::Desired::owned_by) takes: an object of any type, or the `Arc` in which a reconciler
/// gets one. `Form` only keeps the implementations apart, and is always inferred.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a Kubernetes object, so it cannot own a set")]
pub trait SetOwner<Form> {
    fn identity(&self) -> (TypeMeta, &ObjectMeta);
}

impl<K: Resource<DynamicType = ()>> SetOwner<()> for K {
    fn identity(&self) -> (TypeMeta, &ObjectMeta) {
        (TypeMeta::resource::<K>(), self.meta())
    }
}

impl SetOwner<Self> for DynamicObject {
    fn identity(&self) -> (TypeMeta, &ObjectMeta) {
        (self.types.clone().unwrap_or_default(), &self.metadata)
    }
}

impl<Form, K: SetOwner<Form>> SetOwner<Arc<Form>> for Arc<K> {
    fn identity(&self) -> (TypeMeta, &ObjectMeta) {
        K::identity(self)
    }
}
