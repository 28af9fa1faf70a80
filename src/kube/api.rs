use kube::Result;
use kube::api::{Api, PatchParams};

use super::apply::Apply;
use super::endpoint::Endpoint;
use super::merge::{Lock, merge};
use super::merge_patch::Part;
use crate::{AsResource, CustomResource, StatusSubresource};

type PatchFor<K> = <<K as AsResource>::Resource as CustomResource>::Patch;

/// Typed writes on kube's `Api<K>`, where `K` is a Resource or its `Compact` form.
/// Each returns the object as the server then holds it.
pub trait ApiExt<K: AsResource> {
    /// Server-side apply: the field manager of `params` now wants exactly what `patch` holds.
    ///
    /// It creates the object if there is none. Changing a field that another manager owns is a
    /// conflict, unless `params` force it. A patch with a status is refused where that is a subresource.
    fn apply(&self, patch: &PatchFor<K>, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Applies the patch's `status`, and nothing else, to an object that exists.
    ///
    /// Other controllers' conditions stay, also where their list has no keys.
    ///
    /// A patch with no status is refused, since it would delete what the manager reported earlier.
    fn apply_status(&self, patch: &PatchFor<K>, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        K::Resource: StatusSubresource;

    /// Gives up all that the field manager of `params` applied to the status.
    fn release_status(&self, name: &str, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        K::Resource: StatusSubresource;

    /// Sends the difference between `before`, as read from the server, and `after` as a merge patch.
    ///
    /// It never writes to another object of the same name, and never removes what `before` did not hold.
    /// A merge patch can only replace a list whole. So if the difference sets or removes one, the write
    /// fails with a conflict if the object has changed since `before` was read.
    fn merge(&self, before: &K, after: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Like [`merge`](Self::merge), but any change to the object since `before` is a conflict.
    fn merge_locked(&self, before: &K, after: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Like [`merge`](Self::merge), for a difference in `status`.
    fn merge_status(&self, before: &K, after: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        K::Resource: StatusSubresource;

    /// Like [`merge_locked`](Self::merge_locked), for a difference in `status`.
    fn merge_status_locked(
        &self,
        before: &K,
        after: &K,
        params: &PatchParams,
    ) -> impl Future<Output = Result<K>> + Send
    where
        K::Resource: StatusSubresource;
}

impl<K: AsResource> ApiExt<K> for Api<K> {
    async fn apply(&self, patch: &PatchFor<K>, params: &PatchParams) -> Result<K> {
        Apply::of_patch(patch)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn apply_status(&self, patch: &PatchFor<K>, params: &PatchParams) -> Result<K>
    where
        K::Resource: StatusSubresource,
    {
        Apply::of_patch(patch)?.into_status()?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn release_status(&self, name: &str, params: &PatchParams) -> Result<K>
    where
        K::Resource: StatusSubresource,
    {
        Apply::release::<K>(name, K::Resource::SHARES_STATUS).send(&Endpoint::of(self), params).await?.read()
    }

    async fn merge(&self, before: &K, after: &K, params: &PatchParams) -> Result<K> {
        merge(self, [before, after], Part::main::<K::Resource>(), Lock::IfNeeded, params).await
    }

    async fn merge_locked(&self, before: &K, after: &K, params: &PatchParams) -> Result<K> {
        merge(self, [before, after], Part::main::<K::Resource>(), Lock::Always, params).await
    }

    async fn merge_status(&self, before: &K, after: &K, params: &PatchParams) -> Result<K>
    where
        K::Resource: StatusSubresource,
    {
        merge(self, [before, after], Part::Status, Lock::IfNeeded, params).await
    }

    async fn merge_status_locked(&self, before: &K, after: &K, params: &PatchParams) -> Result<K>
    where
        K::Resource: StatusSubresource,
    {
        merge(self, [before, after], Part::Status, Lock::Always, params).await
    }
}
