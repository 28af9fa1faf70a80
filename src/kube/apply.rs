//! The requests of a server-side apply.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kube::api::{Api, Patch, PatchParams};
use kube::core::Request;
use kube::{Error, Result};
use serde::Serialize;
use serde_json::json;

use super::apply_body::apply_body;
use super::same_object::{Retries, read_again};
use super::{Served, given, refusal, to_json};

pub(super) async fn apply<K: Served>(
    api: &Api<K>,
    metadata: &ObjectMeta,
    body: &(impl Serialize + Sync),
    params: &PatchParams,
) -> Result<K> {
    send(api, None, given(&metadata.name).unwrap_or_default(), body, params).await
}

pub(super) async fn apply_status<K: Served>(
    api: &Api<K>,
    metadata: &ObjectMeta,
    body: &(impl Serialize + Sync),
    params: &PatchParams,
) -> Result<K> {
    let (name, mut body) = (given(&metadata.name).unwrap_or_default(), to_json(body)?);
    if body["status"].is_null() {
        return Err(refusal(
            "the patch has no status, so this would delete what the manager reported; `Patch::from` drops the \
             status and `with_status` sets it, while `release_status` gives it up",
        ));
    }
    let (Some(uid), None) = (given(&metadata.uid), given(&metadata.resource_version)) else {
        return send(api, Some("status"), name, &body, params).await;
    };
    let (mut live, mut retries) = (read_again(api, name, uid).await?, Retries::default());
    loop {
        body["metadata"]["resourceVersion"] = live.meta().resource_version.clone().into();
        let reply = send(api, Some("status"), name, &body, params).await;
        match retries.newer_than(api, &live, &reply).await? {
            Some(newer) => live = newer,
            None => return reply,
        }
    }
}

pub(super) async fn release_status<K>(api: &Api<K>, name: &str, params: &PatchParams) -> Result<K>
where
    K: Served<DynamicType = ()>,
{
    let body = json!({"apiVersion": K::api_version(&()), "kind": K::kind(&()), "metadata": {"name": name}});
    send(api, Some("status"), name, &body, params).await
}

/// kube builds the request, but would only send a body that is JSON. It refuses an empty name.
async fn send<K: Served>(
    api: &Api<K>,
    subresource: Option<&str>,
    name: &str,
    body: &(impl Serialize + Sync),
    params: &PatchParams,
) -> Result<K> {
    let (requests, nothing) = (Request::new(api.resource_url()), Patch::Apply(()));
    let (request, traced_as) = match subresource {
        None => (requests.patch(name, params, &nothing), "patch"),
        Some(subresource) => (requests.patch_subresource(subresource, name, params, &nothing), "patch_status"),
    };
    let mut request = request.map_err(Error::BuildRequest)?;
    *request.body_mut() = apply_body(&serde_json::to_string(body).map_err(Error::SerdeError)?).into_bytes();
    request.extensions_mut().insert(traced_as);
    api.clone().into_client().request(request).await
}
