//! Run it on an idle machine, with the parts `operator`, `scale`, `deployer` or `plan`, or none for all:
//!
//!     dev/scripts/with-cluster cargo run --release -p crds-apply-benchmark --features outside

mod delay;
mod deployer;
mod meter;
mod operator;
mod plan;

use app_operator::{App, AppSpec};
use crds_cluster_tests::Cluster;
use crds_types::{cert_manager, external_secrets, gateway, postgresql};

#[tokio::main]
async fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["deploy", namespace, file @ ..] => deployer::deploy(namespace, file.first().copied()).await,
        ["operate", count] => operator::operate(count.parse().unwrap()).await,
        parts => {
            let (cluster, wants) = (Cluster::connect().await, |part| parts.is_empty() || parts.contains(&part));
            if wants("deployer") {
                deployer::compare(&reinstalled(&cluster).await).await;
            }
            if wants("plan") {
                plan::measure(&reinstalled(&cluster).await).await;
            }
            if wants("operator") {
                operator::compare(&cluster).await;
            }
            if wants("scale") {
                operator::scale(&cluster).await;
            }
        }
    }
}

/// Installing a definition anew deletes its objects.
async fn reinstalled(cluster: &Cluster) -> kube::Client {
    let (route, certificate) = (gateway::v1::HTTPRoute::crd(), cert_manager::v1::Certificate::crd());
    let (secret, database) = (external_secrets::v1::ExternalSecret::crd(), postgresql::v1::Cluster::crd());
    cluster.install([App::crd(), route, certificate, secret, database]).await;
    for namespace in cluster.raw("/api/v1/namespaces").await["items"].as_array().unwrap() {
        let name = namespace["metadata"]["name"].as_str().unwrap();
        for (api, plural) in [("api/v1", "configmaps"), ("api/v1", "services"), ("apis/apps/v1", "deployments")] {
            if name.starts_with("bench-") {
                cluster.kubectl(&["delete", "--raw", &format!("/{api}/namespaces/{name}/{plural}")], "");
            }
        }
    }
    // The server holds back each create of a kind that is only seconds old.
    tokio::time::sleep(std::time::Duration::from_secs(6)).await;
    cluster.client.clone()
}

fn app(index: usize) -> App {
    let spec = AppSpec::new(format!("shop-{index}.example.com"), "shop:1", 8080).with_settings([("MODE", "live")]);
    App::new(format!("shop-{index}"), spec)
}

async fn create_namespace(client: &kube::Client, name: &str) {
    use crds::prelude::*;

    let namespace = k8s_openapi::api::core::v1::Namespace::default().named(name);
    kube::Api::all(client.clone()).apply_object(&namespace, &kube::api::PatchParams::apply("setup")).await.unwrap();
}
