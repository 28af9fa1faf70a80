//! Prints the plan for the cluster of the current kubeconfig. With the argument `apply`, it carries it out and waits.
//! The cluster needs Gateway API, cert-manager, External Secrets and CloudNativePG.

use std::time::Duration;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let applier = crds::Applier::new(kube::Client::try_default().await?, "shop-deployer");
    let shop = shop_deployer::shop("shop:1");
    println!("{}", applier.plan(&shop).await?);
    if std::env::args().any(|argument| argument == "apply") {
        println!("{}", applier.apply(&shop).await?);
        applier.wait_with(&shop, Duration::from_secs(600), |outcome| println!("{outcome}")).await?;
    }
    Ok(())
}
