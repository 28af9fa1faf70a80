//! Installs the App definition and runs the operator, against the cluster of the current kubeconfig.
//! The cluster needs Gateway API, cert-manager, External Secrets and CloudNativePG.

use app_operator::{App, MANAGER};
use kube::api::PatchParams;

#[tokio::main]
async fn main() -> kube::Result<()> {
    let client = kube::Client::try_default().await?;
    crds::install_crds(&client, [App::crd()], &PatchParams::apply(MANAGER)).await?;
    app_operator::run(client.clone(), crds::Applier::new(client, MANAGER)).await;
    Ok(())
}
