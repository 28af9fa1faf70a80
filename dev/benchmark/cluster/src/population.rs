//! Objects of one kind, as a deployer and a controller apply them.

use std::fs;
use std::time::Duration;

use futures::{StreamExt, stream};
use kube::api::{ListParams, PatchParams};
use kube::core::Request;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::server::Server;

const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const PARALLEL_REQUESTS: usize = 8;

#[derive(Deserialize)]
pub struct Population {
    /// A built-in kind has none.
    crd: Option<Value>,
    /// The URL of the objects.
    collection: String,
    pub manifests: Vec<Value>,
    /// The one condition in each status.
    condition: Value,
}

impl Population {
    /// Reads the file, installs the CRD, and keeps the manifests that the server takes in an apply.
    pub fn install(server: &Server, file: &str) -> Self {
        let mut population: Self = serde_json::from_str(&fs::read_to_string(file).unwrap()).unwrap();
        server.runtime.block_on(population.install_crd(server));
        let (collection, trial) = (&population.collection, PatchParams::apply("deployer").dry_run());
        population.manifests.retain(|manifest| {
            let reply = server.runtime.block_on(server.apply(collection, &named(manifest, 0), &trial));
            reply.inspect_err(|error| eprintln!("skipped a manifest: {error}")).is_ok()
        });
        assert!(!population.manifests.is_empty(), "the server takes no manifest of {file}");
        population
    }

    async fn install_crd(&self, server: &Server) {
        let Some(crd) = &self.crd else { return };
        server.apply(DEFINITIONS, crd, &PatchParams::apply("deployer")).await.unwrap();
        for _ in 0..600 {
            let list = Request::new(&self.collection).list(&ListParams::default()).unwrap();
            if server.client.request_text(list).await.is_ok() {
                return;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        panic!("{} is still not served after a minute", self.collection);
    }

    /// Applies `count` objects, going round the manifests, and then their status. Each reply is one line.
    pub fn create(&self, server: &Server, count: usize) -> Vec<String> {
        let params = PatchParams::apply("deployer");
        send_all(server, count, async |index| {
            server.apply(&self.collection, &named(&self.manifests[index % self.manifests.len()], index), &params).await
        });
        self.report(server, count, "The object is up to date")
    }

    /// Applies a status with this message to the first `count` objects.
    pub fn report(&self, server: &Server, count: usize, message: &str) -> Vec<String> {
        let (first, mut condition) = (&self.manifests[0], self.condition.clone());
        condition["message"] = message.into();
        let (status, params) = (json!({ "conditions": [condition] }), PatchParams::apply("controller"));
        let object = json!({ "apiVersion": first["apiVersion"], "kind": first["kind"], "status": status });
        send_all(server, count, async |index| {
            server.apply_status(&self.collection, &named(&object, index), &params).await
        })
    }
}

fn send_all(server: &Server, count: usize, send: impl AsyncFn(usize) -> kube::Result<String>) -> Vec<String> {
    let replies = stream::iter(0..count).map(|index| send(index)).buffered(PARALLEL_REQUESTS);
    server.runtime.block_on(replies.map(Result::unwrap).collect())
}

fn named(object: &Value, index: usize) -> Value {
    let mut object = object.clone();
    object["metadata"]["name"] = format!("object-{index}").into();
    object
}
