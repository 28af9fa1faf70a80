use std::fmt::Debug;

use kube::Result;
use kube::api::{Api, PatchParams};

use super::apply::Apply;
use super::endpoint::Endpoint;
use crate::{BuiltIn, PatchOf, StatusSubresource};

/// Server-side apply of a generated Patch, on the `Api` of k8s-openapi's type for a built-in kind.
pub trait BuiltInApiExt<K> {
    /// See [`ApiExt::apply`](super::ApiExt::apply).
    fn apply<P: PatchOf<K>>(&self, patch: &P, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// See [`ApiExt::apply_status`](super::ApiExt::apply_status).
    fn apply_status<P>(&self, patch: &P, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        P: PatchOf<K, Resource: StatusSubresource>;

    /// See [`ApiExt::release_status`](super::ApiExt::release_status).
    fn release_status(&self, name: &str, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;
}

impl<K: BuiltIn + Clone + Debug + Send + Sync> BuiltInApiExt<K> for Api<K> {
    async fn apply<P: PatchOf<K>>(&self, patch: &P, params: &PatchParams) -> Result<K> {
        Apply::of_patch(patch)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn apply_status<P>(&self, patch: &P, params: &PatchParams) -> Result<K>
    where
        P: PatchOf<K, Resource: StatusSubresource>,
    {
        Apply::of_patch(patch)?.into_status()?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn release_status(&self, name: &str, params: &PatchParams) -> Result<K> {
        Apply::release::<K>(name, true).send(&Endpoint::of(self), params).await?.read()
    }
}
