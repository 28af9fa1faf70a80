//! The server that `dev/scripts/with-cluster` started. No kubeconfig is read, so no other can be reached.

use std::io::{Seek, Write};
use std::process::Command;
use std::time::Duration;

use futures::future::join_all;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams, PostParams};
use kube::core::Status;
use kube::{Api, Client, Config, ResourceExt};
use serde_json::{Value, json};
use tokio::sync::{Mutex, MutexGuard};

/// The use of the server, by one test at a time: tests install different definitions under one name.
pub struct Cluster {
    pub client: Client,
    _turn: MutexGuard<'static, ()>,
}

impl Cluster {
    pub async fn connect() -> Self {
        static TURN: Mutex<()> = Mutex::const_new(());
        let _turn = TURN.lock().await;
        Self { client: Self::client_of(None).await, _turn }
    }

    /// A client with connections of its own, which has only the rights of `user` if one is given.
    pub async fn client_of(user: Option<&str>) -> Client {
        let kubeconfig = serde_json::from_value(kubeconfig()).unwrap();
        let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await.unwrap();
        (config.proxy_url, config.auth_info.impersonate) = (None, user.map(str::to_owned));
        config.try_into().unwrap()
    }

    /// Connects, and installs these.
    pub async fn with(crds: impl IntoIterator<Item = CustomResourceDefinition>) -> Self {
        let cluster = Self::connect().await;
        cluster.install(crds).await;
        cluster
    }

    /// Serves every version of these, in place of any earlier definitions of their names.
    pub async fn install(&self, crds: impl IntoIterator<Item = CustomResourceDefinition>) {
        join_all(crds.into_iter().map(|crd| self.install_one(crd))).await;
    }

    async fn install_one(&self, mut crd: CustomResourceDefinition) {
        // The server would dial the webhook.
        crd.spec.conversion = None;
        crd.spec.versions.iter_mut().for_each(|version| version.served = true);
        let (api, name) = (Api::<CustomResourceDefinition>::all(self.client.clone()), crd.name_any());
        let exists = async || api.get_metadata_opt(&name).await.unwrap().is_some();
        if exists().await {
            api.delete(&name, &DeleteParams::default()).await.unwrap();
            eventually(&format!("{name} is gone"), async || (!exists().await).then_some(())).await;
        }
        api.create(&PostParams::default(), &crd).await.unwrap_or_else(|error| panic!("{name}: {error}"));
        // Until then, a list may still be answered for the definition that was just deleted.
        eventually(&format!("{name} is established"), async || {
            let conditions = api.get(&name).await.unwrap().status?.conditions?;
            conditions.into_iter().find(|it| it.type_ == "Established" && it.status == "True")
        })
        .await;
        for version in &crd.spec.versions {
            let kind = GroupVersionKind::gvk(&crd.spec.group, &version.name, &crd.spec.names.kind);
            let resource = ApiResource::from_gvk_with_plural(&kind, &crd.spec.names.plural);
            let objects = Api::<DynamicObject>::all_with(self.client.clone(), &resource);
            eventually(&format!("{name} is served"), async || objects.list(&ListParams::default()).await.ok()).await;
        }
    }

    /// The server's own JSON, untouched by any type.
    pub async fn raw(&self, path: &str) -> Value {
        self.client.request(http::Request::get(path).body(Vec::new()).unwrap()).await.unwrap()
    }

    /// Runs the real kubectl with `input` as its standard input, and gives what it prints.
    pub fn kubectl(&self, arguments: &[&str], input: &str) -> String {
        let mut config = tempfile::NamedTempFile::new().unwrap();
        write!(config, "{}", kubeconfig()).unwrap();
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let mut command = Command::new("kubectl");
        let output = command
            .env("KUBECTL_APPLYSET", "true")
            .arg("--kubeconfig")
            .arg(config.path())
            .args(arguments)
            .stdin(stdin)
            .output()
            .unwrap();
        assert!(output.status.success(), "kubectl: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

fn kubeconfig() -> Value {
    let [url, token, authority] = ["CRDS_CLUSTER_URL", "CRDS_CLUSTER_TOKEN", "CRDS_CLUSTER_CA"]
        .map(|name| std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set: run dev/scripts/test-cluster")));
    json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "test",
        "clusters": [{"name": "test", "cluster": {"server": url, "certificate-authority": authority}}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test", "namespace": "default"}}],
    })
}

/// Polls until there is a value. The limit only keeps a broken test from hanging.
pub async fn eventually<T>(what: &str, mut poll: impl AsyncFnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        if let Some(value) = poll().await {
            return value;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("gave up waiting until {what}");
}

/// The server's reason for refusing a request that had to fail.
#[track_caller]
pub fn refusal<T: std::fmt::Debug>(reply: kube::Result<T>) -> Status {
    match reply {
        Err(kube::Error::Api(status)) => *status,
        other => panic!("expected a refusal, got {other:?}"),
    }
}
