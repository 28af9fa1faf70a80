use std::fmt::Debug;

use kube::api::{Api, PatchParams};
use kube::{Resource, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::apply::Apply;
use super::endpoint::Endpoint;
use super::hand_over::{handed_over, is_update, write_entries};
use super::same_object::Retries;

/// Server-side apply of a whole object, of any kind: generated, k8s-openapi's or derived.
pub trait ObjectApiExt<K> {
    /// The field manager of `params` now wants every field that `object` has.
    ///
    /// It leaves out what the server refuses in an apply: the metadata that only the server sets, and the
    /// `null` that a derived type writes for `None`. A `uid` or `resourceVersion` stays, as a precondition.
    fn apply_object(&self, object: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Applies the object's `status` and nothing else, where that is a subresource.
    fn apply_object_status(&self, object: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// Gives the applies of the manager `to` all that the manager `from` wrote with `create`, `replace` or a merge. The
    /// next apply can then change those fields, and removes the ones that it leaves out. Finalizers are not handed over.
    fn hand_over(&self, name: &str, from: &str, to: &str) -> impl Future<Output = Result<K>> + Send;
}

impl<K: Resource + Clone + Debug + Serialize + DeserializeOwned + Send + Sync> ObjectApiExt<K> for Api<K> {
    async fn apply_object(&self, object: &K, params: &PatchParams) -> Result<K> {
        Apply::of_object(object)?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn apply_object_status(&self, object: &K, params: &PatchParams) -> Result<K> {
        Apply::of_object(object)?.into_status()?.send(&Endpoint::of(self), params).await?.read()
    }

    async fn hand_over(&self, name: &str, from: &str, to: &str) -> Result<K> {
        let (endpoint, mut retries) = (Endpoint::of(self), Retries::default());
        let mut live = endpoint.get(name).await?;
        while let Some(entries) = handed_over(&live, |entry| is_update(entry, from), to) {
            let reply = write_entries(&endpoint, &live, entries).await;
            match retries.newer_than(&endpoint, &live, &reply).await? {
                Some(newer) => live = newer,
                None => return reply?.read(),
            }
        }
        serde_json::from_value(live).map_err(kube::Error::SerdeError)
    }
}
