//! An operator with a set, which is only ever built. The benchmark fills in the words in capitals.

use std::sync::Arc;
use std::time::Duration;

use crds::{Applier, Desired, Failure};
use futures::StreamExt;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Service};
use kube::runtime::controller::{Action, Controller};
use kube::{Api, Client, ResourceExt};
use serde_json::{from_value, json};

macro_rules! children {
    ($owner:ident: $($child:ty),* $(,)?) => {
        Desired::owned_by(&$owner)$(.with(from_value::<$child>(json!({"metadata": {"name": $owner.name_any()}})).unwrap()))*
    };
}

async fn reconcile(owner: Arc<OWNER>, applier: Arc<Applier>) -> Result<Action, Failure> {
    applier.apply(&children!(owner: ConfigMap, Deployment, Service, CHILDREN)).await?;
    applier.apply_status(&owner, &json!({"status": {}})).await?;
    Ok(Action::await_change())
}

#[tokio::main]
async fn main() -> kube::Result<()> {
    let client = Client::try_default().await?;
    let applier = Applier::new(client.clone(), "operator");
    let controller = applier.watch(Controller::new(Api::all(client), Default::default()));
    let retry = |_, _: &_, _| Action::requeue(Duration::from_secs(5));
    controller.run(reconcile, retry, Arc::new(applier)).for_each(async |it| println!("{it:?}")).await;
    Ok(())
}
