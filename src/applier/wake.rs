//! Feeds a controller with the owners to reconcile.
//!
//! The kinds to watch are only known once a pass has stated them, and the one way to add a trigger that kube calls stable is
//! a watch on an `Api`. So the owners come as the events of a watch, from a server that lives in this process.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use kube::client::Body;
use kube::runtime::reflector::ObjectRef;
use kube::runtime::{Controller, watcher};
use kube::{Api, Client, Resource};
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::Mutex;

use super::cache::Subscription;

const MOST_IN_ONE_REPLY: usize = 1000;
/// Each reply has kube poll every running reconcile, so wakes that follow each other closely share one.
const PAUSE_AFTER_REPLY: Duration = Duration::from_millis(100);

pub(super) fn wake_on<K>(controller: Controller<K>, subscription: Subscription) -> Controller<K>
where
    K: Resource<DynamicType: Clone + Debug + Default + Eq + Hash> + Clone + Debug + DeserializeOwned,
    K: Send + Sync + 'static,
{
    let kind = ApiResource::from_gvk(&GroupVersionKind::gvk("", "v1", "MemberOfSet"));
    let known = controller.store();
    controller.watches_with(
        Api::all_with(serve(subscription), &kind),
        kind,
        watcher::Config::default(),
        move |owner: DynamicObject| {
            let mut reference = ObjectRef::new(&owner.metadata.name?);
            reference.namespace = owner.metadata.namespace;
            // It may be gone, or be another controller's.
            known.get(&reference).map(|_| reference)
        },
    )
}

/// A list is empty. A watch waits for owners, tells of them and ends, whereupon kube starts the next.
fn serve(subscription: Subscription) -> Client {
    let subscription = Arc::new(Mutex::new(subscription));
    let answer = move |request: http::Request<Body>| {
        let (subscription, is_watch) =
            (subscription.clone(), request.uri().query().is_some_and(|it| it.contains("watch=true")));
        async move {
            let list = || json!({"metadata": {"resourceVersion": "1"}, "items": []}).to_string();
            let text = if is_watch { events(&subscription).await } else { list() };
            Ok::<_, Infallible>(http::Response::new(Body::from(text.into_bytes())))
        }
    };
    Client::new(tower::service_fn(answer), "")
}

async fn events(subscription: &Mutex<Subscription>) -> String {
    tokio::time::sleep(PAUSE_AFTER_REPLY).await;
    let mut owners = Vec::new();
    subscription.lock().await.woken.recv_many(&mut owners, MOST_IN_ONE_REPLY).await;
    let owners = BTreeSet::from_iter(owners);
    let metadata =
        owners.iter().map(|it| json!({"name": it.name, "namespace": it.place.namespace, "resourceVersion": "1"}));
    metadata.map(|metadata| format!("{}\n", json!({"type": "MODIFIED", "object": {"metadata": metadata}}))).collect()
}
