//! Requests for the objects of one kind in one namespace, whatever type holds them.

use kube::api::{Api, GetParams, Patch, PatchParams};
use kube::core::Request;
use kube::{Client, Error, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::apply_body::apply_body;
use super::merge_patch::Part;

/// An `Api` without its type, so that each write is compiled once for all kinds.
pub(super) struct Endpoint {
    client: Client,
    requests: Request,
    pub is_namespaced: bool,
}

impl Endpoint {
    pub fn of<K: kube::Resource + Clone>(api: &Api<K>) -> Self {
        let (requests, is_namespaced) = (Request::new(api.resource_url()), api.namespace().is_some());
        Self { client: api.clone().into_client(), requests, is_namespaced }
    }

    pub async fn get(&self, name: &str) -> Result<Value> {
        let mut request = self.requests.get(name, &GetParams::default()).map_err(Error::BuildRequest)?;
        request.extensions_mut().insert("get");
        self.client.request(request).await
    }

    /// kube builds the request, but would only send a body that is JSON.
    pub async fn apply(&self, name: &str, part: Part, body: &Value, params: &PatchParams) -> Result<Reply> {
        self.patch(name, part, &Patch::Apply(()), apply_body(&body.to_string()), params).await
    }

    pub async fn merge(&self, name: &str, part: Part, body: &Value, params: &PatchParams) -> Result<Reply> {
        self.patch(name, part, &Patch::Merge(()), body.to_string(), params).await
    }

    async fn patch(
        &self,
        name: &str,
        part: Part,
        sort: &Patch<()>,
        body: String,
        params: &PatchParams,
    ) -> Result<Reply> {
        let (request, traced_as) = match part {
            Part::All | Part::AllButStatus => (self.requests.patch(name, params, sort), "patch"),
            Part::Status => (self.requests.patch_subresource("status", name, params, sort), "patch_status"),
        };
        let mut request = request.map_err(Error::BuildRequest)?;
        *request.body_mut() = body.into_bytes();
        request.extensions_mut().insert(traced_as);
        self.client.request_text(request).await.map(Reply)
    }
}

/// The object as the server holds it after a write.
pub(super) struct Reply(String);

impl Reply {
    pub fn read<K: DeserializeOwned>(self) -> Result<K> {
        serde_json::from_str(&self.0).map_err(Error::SerdeError)
    }
}
