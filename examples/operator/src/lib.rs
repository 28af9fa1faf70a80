//! Turns each App into a ConfigMap, a Deployment, a Service, a route, a certificate, a secret and a database.

mod platform;
mod workload;

use std::sync::Arc;
use std::time::Duration;

use crds::{Applier, ConditionUpdate, Desired, Failure, object};
use futures::StreamExt;
use k8s_openapi::api::core::v1::{ResourceRequirements, Toleration};
use kube::core::DeserializeGuard;
use kube::runtime::controller::{Action, Controller};
use kube::{Api, Client, ResourceExt};

// These two are only passed along, and every type that is a copy of them converts from k8s-openapi's.
crds::crd_types!("app.yaml", replace = { AppSpecTolerations = Toleration, AppSpecResources = ResourceRequirements });

/// The name under which the server records what this operator owns.
pub const MANAGER: &str = "app-operator";

/// All that should exist for an App.
pub fn children(app: &App) -> Desired {
    let is_public = app.spec.public != Some(false);
    Desired::owned_by(app)
        .with(workload::settings(app))
        .with(workload::deployment(app))
        .with(workload::service(app))
        .with_all(is_public.then(|| platform::route(app)))
        .with_all(is_public.then(|| platform::certificate(app)))
        .with(platform::secret(app))
        .with(platform::database(app))
}

/// One pass: brings the children about, and reports how that went.
pub async fn reconcile(app: &App, applier: &Applier) -> Result<Action, Failure> {
    let (ready, next) = match applier.apply(&children(app)).await {
        Ok(_) => (ConditionUpdate::new("Ready", true, "Applied"), Action::await_change()),
        Err(failure) => (ConditionUpdate::new("Ready", false, "Refused").with_message(failure.to_string()), retry()),
    };
    let report = object!(AppPatch { status: { url: format!("https://{}", app.spec.host) } });
    applier.apply_status(app, &report.with_condition(app, ready)).await?;
    Ok(next)
}

/// Reconciles the Apps of all namespaces, until the future is dropped.
pub async fn run(client: Client, applier: Applier) {
    // Without the guard, one stored App that its type cannot read would stop the watch for all.
    let reconcile = async |watched: Arc<DeserializeGuard<App>>, applier: Arc<Applier>| match &watched.0 {
        Ok(app) => reconcile(app, &applier).await,
        Err(error) => {
            eprintln!("cannot read the App {}: {error}", watched.name_any());
            Ok(Action::await_change())
        }
    };
    let controller = applier.watch(Controller::new(Api::all(client), Default::default()));
    let outcomes = controller.run(reconcile, |_, _, _| retry(), Arc::new(applier));
    outcomes.for_each(async |outcome| outcome.err().into_iter().for_each(|error| eprintln!("{error:?}"))).await;
}

fn retry() -> Action {
    Action::requeue(Duration::from_secs(5))
}
