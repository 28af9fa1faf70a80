//! Turns each App into a ConfigMap, a Deployment, a Service, a route, a certificate, a secret and a database.

mod platform;
mod workload;

use std::sync::Arc;
use std::time::Duration;

use crds::ConditionUpdate;
use crds::prelude::*;
use crds_types::cert_manager::v1::Certificate;
use crds_types::external_secrets::v1::ExternalSecret;
use crds_types::gateway::v1::HTTPRoute;
use crds_types::postgresql::v1::Cluster;
use futures::StreamExt;
use k8s_openapi::NamespaceResourceScope;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{ConfigMap, ResourceRequirements, Service, Toleration};
use kube::api::PatchParams;
use kube::core::DeserializeGuard;
use kube::runtime::controller::{Action, Controller};
use kube::runtime::watcher::Config;
use kube::{Api, Client, Resource, ResourceExt};

// These two are only passed along, and every type that is a copy of them converts from k8s-openapi's.
crds::crd_types!("app.yaml", replace = { AppSpecTolerations = Toleration, AppSpecResources = ResourceRequirements });

/// The name under which the server records what this operator owns.
pub const MANAGER: &str = "app-operator";

/// Reconciles the Apps of all namespaces, until the future is dropped.
pub async fn run(client: Client) {
    // Without the guards, one stored object that its type cannot read would stop the watch for all.
    fn all<K: Resource<DynamicType = ()>>(client: &Client) -> Api<DeserializeGuard<K>> {
        Api::all(client.clone())
    }

    let reconcile = async |watched: Arc<DeserializeGuard<App>>, client: Arc<Client>| {
        match &watched.0 {
            Ok(app) => reconcile(app, &client).await?,
            Err(error) => eprintln!("cannot read the App {}: {error}", watched.name_any()),
        }
        Ok(Action::await_change())
    };
    Controller::new(all::<App>(&client), Config::default())
        .owns(all::<ConfigMap>(&client), Config::default())
        .owns(all::<Deployment>(&client), Config::default())
        .owns(all::<Service>(&client), Config::default())
        .owns(all::<HTTPRoute>(&client), Config::default())
        .owns(all::<Certificate>(&client), Config::default())
        .owns(all::<ExternalSecret>(&client), Config::default())
        .owns(all::<Cluster>(&client), Config::default())
        .run(reconcile, |_, _: &kube::Error, _| Action::requeue(Duration::from_secs(5)), Arc::new(client))
        .for_each(async |outcome| {
            if let Err(error) = outcome {
                eprintln!("{error:?}");
            }
        })
        .await;
}

/// One pass: applies every child, and reports how that went.
pub async fn reconcile(app: &App, client: &Client) -> kube::Result<()> {
    // An operator forces: it has nobody to ask about a conflict.
    let params = PatchParams::apply(MANAGER).force();
    let outcome = apply_children(app, client, &params).await;
    let ready = match &outcome {
        Ok(()) => ConditionUpdate::new("Ready", true, "Applied"),
        Err(error) => ConditionUpdate::new("Ready", false, "Refused").with_message(error.to_string()),
    };
    let status = AppStatusPatch::default().with_url(format!("https://{}", app.spec.host));
    let report = AppPatch::new(app.name_any()).with_status(status).with_condition(app, ready);
    beside::<App>(app, client).apply_status(&report, &params).await?;
    outcome
}

async fn apply_children(app: &App, client: &Client, params: &PatchParams) -> kube::Result<()> {
    beside::<ConfigMap>(app, client).apply(&workload::settings(app).with_owner(app), params).await?;
    beside::<Deployment>(app, client).apply(&workload::deployment(app).with_owner(app), params).await?;
    beside::<Service>(app, client).apply(&workload::service(app).with_owner(app), params).await?;
    beside::<HTTPRoute>(app, client).apply(&platform::route(app).with_owner(app), params).await?;
    beside::<Certificate>(app, client).apply(&platform::certificate(app).with_owner(app), params).await?;
    beside::<ExternalSecret>(app, client).apply(&platform::secret(app).with_owner(app), params).await?;
    beside::<Cluster>(app, client).apply(&platform::database(app).with_owner(app), params).await?;
    Ok(())
}

/// The objects of one kind in the App's namespace.
fn beside<K: Resource<DynamicType = (), Scope = NamespaceResourceScope>>(app: &App, client: &Client) -> Api<K> {
    Api::namespaced(client.clone(), &app.namespace().unwrap_or_default())
}
