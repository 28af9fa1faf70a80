use std::env;

use kube::api::{Patch, PatchParams};
use kube::core::Request;
use kube::{Client, Config};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};

/// The throwaway server, and a runtime of one thread for talking to it.
pub struct Server {
    pub client: Client,
    pub runtime: Runtime,
}

impl Server {
    pub fn connect() -> Self {
        let url = env::var("CRDS_CLUSTER_URL").expect("this runs only under dev/scripts/with-cluster");
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let client = runtime.block_on(async {
            let mut config = Config::from_kubeconfig(&Default::default()).await.unwrap();
            assert_eq!(config.cluster_url, *url, "KUBECONFIG names another server");
            config.proxy_url = None;
            config.try_into().unwrap()
        });
        Self { client, runtime }
    }

    /// The reply, as the server wrote it.
    pub async fn apply(&self, collection: &str, object: &Value, params: &PatchParams) -> kube::Result<String> {
        let request = Request::new(collection).patch(name(object), params, &Patch::Apply(object));
        self.client.request_text(request.unwrap()).await
    }

    /// Applies the status.
    pub async fn apply_status(&self, collection: &str, object: &Value, params: &PatchParams) -> kube::Result<String> {
        let request = Request::new(collection).patch_subresource("status", name(object), params, &Patch::Apply(object));
        self.client.request_text(request.unwrap()).await
    }
}

fn name(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap()
}
