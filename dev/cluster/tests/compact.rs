//! `Compact` in kube's machinery, and in our own writes.

use std::sync::Arc;
use std::time::Duration;

use crds::Compact;
use crds::prelude::*;
use crds_cluster_tests::eventually;
use futures::StreamExt;
use kube::api::PatchParams;
use kube::core::DeserializeGuard;
use kube::runtime::controller::{Action, Controller};
use kube::runtime::finalizer::{self, Event, finalizer};
use kube::runtime::reflector::ObjectRef;
use kube::{Api, ResourceExt};
use serde_json::json;

use crate::widgets::*;

type Cached = Compact<Widget>;

async fn reconcile(widget: Arc<Cached>, api: Arc<Api<Cached>>) -> Result<Action, finalizer::Error<kube::Error>> {
    finalizer(&api, "example.com/cached", widget, |event| async {
        if let Event::Apply(widget) = event {
            let status = WidgetStatus::new(true, widget.spec_or_default().size.into());
            api.apply_status(&WidgetPatch::new("one").with_status(status.into()), &PatchParams::apply("cache")).await?;
        }
        Ok(Action::await_change())
    })
    .await
}

#[tokio::test]
async fn a_controller_caches_finalizes_and_writes_it() {
    let (cluster, plain, _) = stored().await;
    let api = Api::<Cached>::default_namespaced(cluster.client.clone());
    let controller = Controller::new(api.clone(), Default::default());
    let store = controller.store();
    let run = controller.run(reconcile, |_, _, _| Action::requeue(Duration::from_millis(100)), Arc::new(api.clone()));
    let life = async {
        let patch = WidgetPatch::new("one").in_namespace("default").with_label("by", "me");
        let before = api.apply(&patch, &PatchParams::apply("me")).await.unwrap();
        let mut after = before.clone();
        after.spec.as_mut().unwrap().size = 7;
        api.merge(&before, &after, &PatchParams::default()).await.unwrap();

        let is_done = |widget: &Arc<Cached>| widget.status.as_ref().is_some_and(|status| status.replicas == 7);
        let cached =
            eventually("it is reported", async || store.get(&ObjectRef::from_obj(&before)).filter(is_done)).await;
        assert_eq!(json!(*cached), cluster.raw("/apis/example.com/v1/namespaces/default/widgets/one").await);
        assert_eq!((cached.extract("me").unwrap().without_preconditions(), cached.finalizers().len()), (patch, 1));
        let guarded = Api::<DeserializeGuard<Cached>>::default_namespaced(cluster.client.clone());
        assert_eq!(guarded.get("one").await.unwrap().0.unwrap(), *cached);
        assert_eq!(api.replace("one", &Default::default(), &cached).await.unwrap(), *cached);

        delete(&plain).await;
        eventually("it is finalized", async || plain.get_opt("one").await.unwrap().is_none().then_some(())).await;
    };
    tokio::select! {
        () = run.for_each(async |_| ()) => panic!("the controller stopped"),
        () = life => {}
    }
}
