//! An operator on kube alone, which is only ever built. The benchmark fills in the words in capitals.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, Service};
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::{Api, Client, Resource, ResourceExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_value, json};

async fn apply<K>(owner: &OWNER, client: &Client) -> kube::Result<K>
where
    K: Resource<DynamicType = (), Scope = NamespaceResourceScope> + Clone + Debug + DeserializeOwned + Serialize,
{
    let metadata = json!({"name": owner.name_any(), "ownerReferences": [owner.controller_owner_ref(&())]});
    let child: K = from_value(json!({"metadata": metadata})).unwrap();
    let params = PatchParams::apply("operator").force();
    Api::default_namespaced(client.clone()).patch(&owner.name_any(), &params, &Patch::Apply(child)).await
}

macro_rules! operator {
    ($($child:ty),* $(,)?) => {
        async fn reconcile(owner: Arc<OWNER>, client: Arc<Client>) -> kube::Result<Action> {
            $(apply::<$child>(&owner, &client).await?;)*
            let (owners, status) = (Api::<OWNER>::default_namespaced(Client::clone(&client)), json!({"status": {}}));
            owners.patch_status(&owner.name_any(), &Default::default(), &Patch::Merge(status)).await?;
            Ok(Action::await_change())
        }

        #[tokio::main]
        async fn main() -> kube::Result<()> {
            let client = Client::try_default().await?;
            let controller = Controller::new(Api::all(client.clone()), Default::default())
                $(.owns(Api::<$child>::all(client.clone()), Default::default()))*;
            let retry = |_, _: &_, _| Action::requeue(Duration::from_secs(5));
            controller.run(reconcile, retry, Arc::new(client)).for_each(async |it| println!("{it:?}")).await;
            Ok(())
        }
    };
}

operator!(ConfigMap, Deployment, Service, CHILDREN);
