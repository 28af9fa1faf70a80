use k8s_openapi::Metadata;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::Result;
use kube::api::{Api, Patch, PatchParams};

use super::apply_body::apply_body;
use super::merge_patch::merge_patch;
use super::refusal;
use crate::resource::has_status;
use crate::walk::Object;
use crate::{CustomResource, StatusSubresource};

/// Typed writes on kube's `Api<K>`. Each returns the object as the server then holds it.
pub trait ApiExt<K: CustomResource> {
    /// Server-side apply: the field manager of `params` now wants exactly what `patch` holds.
    ///
    /// It creates the object if there is none. Changing a field that another manager owns is a
    /// conflict, unless `params` force it.
    fn apply(&self, patch: &K::Patch, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// The same for `status`, of an object that exists. The server ignores the rest of the patch.
    ///
    /// A patch with no status releases all of it. That is refused if `Patch::from` dropped one.
    fn apply_status(&self, patch: &K::Patch, params: &PatchParams) -> impl Future<Output = Result<K>> + Send
    where
        K: StatusSubresource;

    /// Sends the difference between `before`, as read from the server, and `after` as a merge patch.
    ///
    /// A merge patch can only replace a list whole. So if the difference sets or removes one, the write
    /// fails with a conflict if the object has changed since `before` was read.
    fn merge(&self, before: &K, after: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;
}

impl<K: CustomResource> ApiExt<K> for Api<K> {
    async fn apply(&self, patch: &K::Patch, params: &PatchParams) -> Result<K> {
        self.patch(name(patch.metadata()), params, &Patch::Apply(apply_body(patch)?)).await
    }

    async fn apply_status(&self, patch: &K::Patch, params: &PatchParams) -> Result<K>
    where
        K: StatusSubresource,
    {
        if patch.parts().1.is_status_dropped() && !has_status(patch) {
            return Err(refusal("`Patch::from` dropped the status, so this would delete it; use `with_status`"));
        }
        self.patch_status(name(patch.metadata()), params, &Patch::Apply(apply_body(patch)?)).await
    }

    async fn merge(&self, before: &K, after: &K, params: &PatchParams) -> Result<K> {
        self.patch(name(before.metadata()), params, &Patch::Merge(merge_patch(before, after)?)).await
    }
}

/// kube refuses an empty name.
fn name(metadata: &ObjectMeta) -> &str {
    metadata.name.as_deref().unwrap_or_default()
}
