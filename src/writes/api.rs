use std::fmt::Debug;

use kube::api::{Api, PatchParams};
use kube::{Resource, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::apply::Apply;
use super::endpoint::Endpoint;
use super::hand_over::hand_over;
use super::merge::{Lock, Merge};
use super::merge_patch::Part;
use crate::{ResourcePatch, StatusSubresource, TakesPatch, sealed};

/// Single writes on kube's `Api<K>`, for a `K` of any type. Each returns the object as the server then holds it.
///
/// It comes with the prelude. [The manual](crate::manual::apply) says which write to use. To keep several objects as you
/// state them, use an [`Applier`](crate::Applier).
pub trait ApiExt<K>: sealed::Api {
    /// Server-side apply: the field manager of `params` now wants exactly what `patch` holds.
    ///
    /// It creates the object if there is none. Changing a field that another manager owns is a conflict, unless `params`
    /// force it. A patch with a status is refused where that is a subresource.
    fn apply<P: ResourcePatch>(&self, patch: &P, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        K: TakesPatch<P>;

    /// Applies the patch's `status`, and nothing else, to an object that exists. Other controllers' conditions stay, also
    /// where their list has no keys.
    ///
    /// A patch with no status is refused, since it would delete what the manager reported earlier.
    fn apply_status<P>(&self, patch: &P, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        K: TakesPatch<P>,
        P: ResourcePatch<Resource: StatusSubresource>;

    /// Applies a whole object: the field manager of `params` now wants every field that it has.
    ///
    /// It leaves out what the server refuses in an apply: the metadata that only the server sets, and the `null` that a
    /// derived type writes for `None`. A `uid` or `resourceVersion` stays, as a precondition.
    fn apply_object(&self, object: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Applies a whole object's `status` and nothing else, where that is a subresource.
    fn apply_object_status(&self, object: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Gives up what the field manager of `params` applied to the status subresource.
    fn release_status(&self, name: &str, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        K: Resource<DynamicType = ()>;

    /// Gives the applies of the manager `to` all that the manager `from` wrote with `create`, `replace` or a merge. The
    /// next apply can then change those fields, and removes the ones that it leaves out. Finalizers are not handed over.
    fn hand_over(&self, name: &str, from: &str, to: &str) -> impl Future<Output = Result<K>> + Send;

    /// Sends the difference between `before`, as read from the server, and `after` as a merge patch.
    ///
    /// It never writes to another object of the same name, and never removes what `before` did not hold. A merge patch can
    /// only replace a list whole. So if the difference sets or removes one, the write fails with a conflict if the object
    /// has changed since `before` was read.
    fn merge(&self, before: &K, after: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Like [`merge`](Self::merge), but any change to the object since `before` is a conflict.
    fn merge_locked(&self, before: &K, after: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Like [`merge`](Self::merge), for a difference in the status subresource.
    fn merge_status(&self, before: &K, after: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Like [`merge_locked`](Self::merge_locked), for a difference in the status subresource.
    fn merge_status_locked(
        &self,
        before: &K,
        after: &K,
        params: &PatchParams,
    ) -> impl Future<Output = Result<K>> + Send;
}

impl<K> sealed::Api for Api<K> {}

impl<K: Resource + Clone + Debug + Serialize + DeserializeOwned + Send + Sync> ApiExt<K> for Api<K> {
    async fn apply<P: ResourcePatch>(&self, patch: &P, params: &PatchParams) -> Result<K> {
        Apply::of_patch(patch)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn apply_status<P: ResourcePatch>(&self, patch: &P, params: &PatchParams) -> Result<K> {
        Apply::of_patch(patch)?.into_status()?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn apply_object(&self, object: &K, params: &PatchParams) -> Result<K> {
        Apply::of_object(object)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn apply_object_status(&self, object: &K, params: &PatchParams) -> Result<K> {
        Apply::of_object(object)?.into_status()?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn release_status(&self, name: &str, params: &PatchParams) -> Result<K>
    where
        K: Resource<DynamicType = ()>,
    {
        Apply::release::<K>(name).send(&Endpoint::of(self), params).await?.read()
    }

    async fn hand_over(&self, name: &str, from: &str, to: &str) -> Result<K> {
        serde_json::from_value(hand_over(&Endpoint::of(self), name, from, to).await?).map_err(kube::Error::SerdeError)
    }

    async fn merge(&self, before: &K, after: &K, params: &PatchParams) -> Result<K> {
        Merge::between(before, after, Part::All, Lock::IfNeeded)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn merge_locked(&self, before: &K, after: &K, params: &PatchParams) -> Result<K> {
        Merge::between(before, after, Part::All, Lock::Always)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn merge_status(&self, before: &K, after: &K, params: &PatchParams) -> Result<K> {
        Merge::between(before, after, Part::Status, Lock::IfNeeded)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn merge_status_locked(&self, before: &K, after: &K, params: &PatchParams) -> Result<K> {
        Merge::between(before, after, Part::Status, Lock::Always)?.send(&Endpoint::of(self), params).await?.read()
    }
}
