//! Requests whose body and reply go through the generated types.
//!
//! One untyped `Api` sends them, with the names and scope that the types give, since an `Api` for each
//! of several hundred kinds takes minutes to compile. The other tests use typed ones.

use crds::ExtractError;
use crds::prelude::*;
use crds_corpus::catalogue::Passage;
use kube::Api;
use kube::api::{DynamicObject, ListParams, PatchParams, PostParams};
use kube::core::Request;
use serde::Serialize;
use serde_json::Value;

use super::{Subject, text_of};

impl Subject<'_> {
    pub fn api(&self, object: &Value) -> Api<DynamicObject> {
        let client = self.cluster.client.clone();
        match self.kind.is_namespaced {
            true => Api::namespaced_with(client, &text_of(&object["metadata"]["namespace"]), &self.kind.names),
            false => Api::all_with(client, &self.kind.names),
        }
    }

    pub async fn create(&self, object: &Value) -> kube::Result<Value> {
        let body = untyped(pass(self.kind.resource, object)?)?;
        pass(self.kind.resource, &self.api(object).create(&PostParams::default(), &body).await?)
    }

    pub async fn get(&self, object: &Value) -> kube::Result<Value> {
        pass(self.kind.resource, &self.api(object).get(&text_of(&object["metadata"]["name"])).await?)
    }

    /// Lists all namespaces into kube's list, and converts that to ours.
    pub async fn list(&self, params: &ListParams) -> kube::Result<Value> {
        let request = Request::new(self.list_path()).list(params).map_err(kube::Error::BuildRequest)?;
        (self.kind.list_from_kube)(&self.cluster.client.request_text(request).await?).map_err(kube::Error::SerdeError)
    }

    pub fn list_path(&self) -> String {
        format!("/apis/{}/{}", self.kind.names.api_version, self.kind.names.plural)
    }

    pub async fn apply(&self, patch: &Value, manager: &str) -> kube::Result<Value> {
        self.apply_with(patch, &PatchParams::apply(manager)).await
    }

    pub async fn apply_with(&self, patch: &Value, params: &PatchParams) -> kube::Result<Value> {
        let body = untyped(pass(self.kind.patch, patch)?)?;
        pass(self.kind.resource, &self.api(patch).apply_object(&body, params).await?)
    }

    pub fn patch_from(&self, object: &Value) -> kube::Result<Value> {
        pass(self.kind.patch_from_resource, object)
    }

    /// Without its `uid`, so that it can be compared with what was applied.
    pub fn extract(&self, live: &Value, manager: &str) -> Result<Value, ExtractError> {
        let mut extract = (self.kind.extract)(&live.to_string(), manager)?;
        assert_eq!(extract["metadata"].as_object_mut().unwrap().remove("uid").as_ref(), Some(&live["metadata"]["uid"]));
        Ok(extract)
    }
}

pub fn pass(passage: Passage, value: &impl Serialize) -> kube::Result<Value> {
    serde_json::to_string(value).and_then(|text| passage(&text)).map_err(kube::Error::SerdeError)
}

fn untyped(json: Value) -> kube::Result<DynamicObject> {
    serde_json::from_value(json).map_err(kube::Error::SerdeError)
}
