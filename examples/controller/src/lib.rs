//! Gives each ListenerSet a Service that opens its ports, and reports that in its status.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crds::prelude::*;
use crds::{ConditionUpdate, object};
use futures::StreamExt;
use k8s_openapi::api::core::v1::{Service, ServicePort};
use kube::api::{DeleteParams, PatchParams, Preconditions};
use kube::core::DeserializeGuard;
use kube::runtime::controller::{Action, Controller};
use kube::runtime::finalizer::{self, Event, finalizer};
use kube::runtime::watcher;
use kube::{Api, Client, Resource, ResourceExt};

crds::crd_types!("../../crds/gateway/listenerset.yaml");

/// The name under which the server records what this controller owns.
pub const MANAGER: &str = "listenerset-controller";

/// Holds a ListenerSet until its ports are closed.
pub const FINALIZER: &str = "example.com/close-ports";

/// Without the guard, one stored object that the type cannot read would stop the watch for all.
type Watched = DeserializeGuard<ListenerSet>;

type Error = finalizer::Error<kube::Error>;

/// Reconciles the ListenerSets of all namespaces, until the future is dropped.
pub async fn run(client: Client) {
    let retry = |_, _: &Error, _| Action::requeue(Duration::from_secs(5));
    Controller::new(Api::<Watched>::all(client.clone()), watcher::Config::default())
        .owns(Api::<Service>::all(client.clone()), watcher::Config::default())
        .run(reconcile, retry, Arc::new(client))
        .for_each(async |outcome| {
            if let Err(error) = outcome {
                eprintln!("{error:?}");
            }
        })
        .await;
}

async fn reconcile(watched: Arc<Watched>, client: Arc<Client>) -> Result<Action, Error> {
    let namespace = watched.namespace().unwrap_or_default();
    let sets = Api::namespaced(Client::clone(&client), &namespace);
    let services = Api::namespaced(Client::clone(&client), &namespace);
    // The Patch type reads any stored object, so an unreadable set can still be finalized.
    let any_sets = Api::namespaced(Client::clone(&client), &namespace);
    let any_set = Arc::new(object!(ListenerSetPatch { metadata: watched.meta() }));
    finalizer(&any_sets, FINALIZER, any_set, |event| async {
        match (event, &watched.0) {
            (Event::Apply(_), Ok(set)) => open_ports(set, &sets, &services).await?,
            (Event::Apply(set), Err(error)) => eprintln!("cannot read {namespace}/{}: {error}", set.name_any()),
            (Event::Cleanup(set), _) => close_ports(&set, &services).await?,
        }
        Ok(Action::await_change())
    })
    .await
}

async fn open_ports(set: &ListenerSet, sets: &Api<ListenerSet>, services: &Api<Service>) -> kube::Result<()> {
    // A controller forces: it has nobody to ask about a conflict.
    let params = PatchParams::apply(MANAGER).force();
    let outcome = services.apply_object(&service(set), &params).await;
    let programmed = match &outcome {
        Ok(_) => ConditionUpdate::new("Programmed", true, "Programmed").with_message("The ports are open."),
        Err(error) => ConditionUpdate::new("Programmed", false, "Pending").with_message(error.to_string()),
    };
    let accepted = ConditionUpdate::new("Accepted", true, "Accepted");
    // The list is keyed by `type`, so other controllers' conditions stay.
    let report = object!(ListenerSetPatch { metadata: { name: set.name_any() } })
        .with_condition(set, accepted)
        .with_condition(set, programmed);
    sets.apply_status(&report, &params).await?;
    outcome.map(drop)
}

/// The garbage collector would remove the Service too, but only after the ListenerSet is gone.
async fn close_ports(set: &ListenerSetPatch, services: &Api<Service>) -> kube::Result<()> {
    let is_ours = |service: &Service| {
        service.owner_references().iter().any(|owner| Some(&owner.uid) == set.metadata.uid.as_ref())
    };
    if let Some(service) = services.get_opt(&service_name(set)).await?.filter(is_ours) {
        let same_service = Preconditions { uid: service.uid(), resource_version: None };
        services.delete(&service.name_any(), &DeleteParams::default().preconditions(same_service)).await?;
    }
    Ok(())
}

/// The suffix keeps it from taking over an application's Service that is named like the set.
fn service_name(set: &impl ResourceExt) -> String {
    format!("{}-listeners", set.name_any())
}

fn service(set: &ListenerSet) -> Service {
    // Listeners for different hosts may share a port.
    let mut ports = BTreeMap::new();
    for listener in &set.spec.listeners {
        let protocol = if listener.protocol == "UDP" { "UDP" } else { "TCP" };
        let name = format!("{}-{}", protocol.to_lowercase(), listener.port);
        ports.insert(name.clone(), object!(ServicePort { name, port: listener.port, protocol }));
    }
    object!(Service {
        metadata: { name: service_name(set) },
        spec: {
            ports: ports.into_values(),
            selector: { "gateway.networking.k8s.io/gateway-name": &set.spec.parent_ref.name },
        },
    })
    .with_owner(set)
}
