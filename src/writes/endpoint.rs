//! Requests for the objects of one kind in one namespace, whatever type holds them.

use std::sync::Arc;
use std::time::Duration;

use futures_util::Stream;
use kube::api::{Api, DeleteParams, GetParams, ListParams, Patch, PatchParams, WatchEvent, WatchParams};
use kube::core::{Request, request};
use kube::{Client, Error, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::Semaphore;

use super::apply_body::apply_body;
use super::is_not_found;
use super::merge_patch::Part;

/// How often a request is sent to a server that answers that it has too many.
const ATTEMPTS_WHEN_BUSY: u32 = 10;

/// An `Api` without its type, so that each write is compiled once for all kinds.
#[derive(Clone)]
pub(crate) struct Endpoint {
    client: Client,
    requests: Request,
    pub is_namespaced: bool,
    /// Bounds the requests in flight. With it, those that the server is too busy for are sent again.
    turns: Option<Arc<Semaphore>>,
}

impl Endpoint {
    pub fn of<K: kube::Resource + Clone>(api: &Api<K>) -> Self {
        let (requests, is_namespaced) = (Request::new(api.resource_url()), api.namespace().is_some());
        Self { client: api.clone().into_client(), requests, is_namespaced, turns: None }
    }

    /// The server's root, from which [`below`](Self::below) leads on.
    pub fn root(client: Client, most_in_flight: usize) -> Self {
        let turns = Some(Arc::new(Semaphore::new(most_in_flight)));
        Self { client, requests: Request::new(""), is_namespaced: false, turns }
    }

    pub fn below(&self, segment: &str) -> Self {
        Self { requests: Request::new([&self.requests.url_path, "/", &escaped(segment)].concat()), ..self.clone() }
    }

    pub fn client(&self) -> &Client {
        &self.client
    }

    pub async fn get(&self, name: &str) -> Result<Value> {
        self.send(self.requests.get(name, &GetParams::default()), "get").await?.read()
    }

    pub async fn get_if_any(&self, name: &str) -> Result<Option<Value>> {
        self.get(name).await.map(Some).or_else(|error| if is_not_found(&error) { Ok(None) } else { Err(error) })
    }

    /// By discovery, which every signed-in client may read.
    pub async fn has_status_subresource(&self) -> Result<bool> {
        let segments: Vec<_> = self.requests.url_path.split('/').collect();
        let at_version = if segments.get(1) == Some(&"api") { 2 } else { 3 };
        let ([group @ .., version], [.., plural]) = segments.split_at_checked(at_version + 1).unwrap_or_default()
        else {
            return Ok(false);
        };
        let listed = Self { requests: Request::new(group.join("/")), ..self.clone() }.get(version).await?;
        Ok(lists_status(&listed, plural))
    }

    pub async fn list(&self, params: &ListParams) -> Result<Value> {
        self.send(self.requests.list(params), "list").await?.read()
    }

    /// A watch takes no turn, since it would never give it back.
    pub async fn watch(
        &self,
        params: &WatchParams,
        version: &str,
    ) -> Result<impl Stream<Item = Result<WatchEvent<Value>>> + Send + use<>> {
        let mut request = self.requests.watch(params, version).map_err(Error::BuildRequest)?;
        request.extensions_mut().insert("watch");
        self.client.request_events(request).await
    }

    pub async fn delete(&self, name: &str, params: &DeleteParams) -> Result<()> {
        self.send(self.requests.delete(name, params), "delete").await.map(drop)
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
        self.send(request.map(|request| request.map(|_| body.into_bytes())), traced_as).await
    }

    async fn send(
        &self,
        request: Result<http::Request<Vec<u8>>, request::Error>,
        traced_as: &'static str,
    ) -> Result<Reply> {
        let mut request = request.map_err(Error::BuildRequest)?;
        request.extensions_mut().insert(traced_as);
        // The turn is kept while waiting, so that a busy server gets fewer requests.
        let Some(turns) = &self.turns else { return self.client.request_text(request).await.map(Reply) };
        let _turn = turns.acquire().await;
        for attempt in 1..ATTEMPTS_WHEN_BUSY {
            match self.client.request_text(request.clone()).await {
                Err(Error::Api(status)) if status.code == 429 => {
                    let asked = Duration::from_secs(status.details.map_or(0, |it| it.retry_after_seconds).into());
                    tokio::time::sleep(asked.max(Duration::from_millis(10) * 2u32.pow(attempt))).await;
                }
                reply => return reply.map(Reply),
            }
        }
        self.client.request_text(request).await.map(Reply)
    }
}

/// Whether the discovery of a version has the status subresource of a kind.
pub(crate) fn lists_status(discovery: &Value, plural: &str) -> bool {
    let status = format!("{plural}/status");
    discovery["resources"].as_array().into_iter().flatten().any(|resource| resource["name"] == *status)
}

/// A group or a namespace stays one segment of the path, whatever it holds. kube sees to the name of an object.
fn escaped(name: &str) -> String {
    const SPECIAL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
    utf8_percent_encode(name, SPECIAL).to_string()
}

/// The server's answer, which for a write is the object as it then is.
pub(crate) struct Reply(String);

impl Reply {
    pub fn read<K: DeserializeOwned>(self) -> Result<K> {
        serde_json::from_str(&self.0).map_err(Error::SerdeError)
    }
}
