//! Runs the controller against the cluster of the current kubeconfig, or the one that it runs in.
//! The cluster needs a ListenerSet definition.

#[tokio::main]
async fn main() -> kube::Result<()> {
    listenerset_controller::run(kube::Client::try_default().await?).await;
    Ok(())
}
