//! One pass over all that touches kube or k8s-openapi. `dev/scripts/test-kube` also runs it with their older releases.

use crds::prelude::*;
use crds::{Compact, CustomResource};
use crds_cluster_tests::{Cluster, refusal};
use crds_types::kubernetes::v1 as built_in;
use futures::TryStreamExt;
use k8s_openapi::api::core::v1::{ConfigMap, Toleration};
use kube::api::{DeleteParams, DynamicObject, PatchParams};
use kube::core::object::{HasSpec, HasStatus};
use kube::core::{Selector, SelectorExt};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, CustomResourceExt, ResourceExt};
use serde_json::json;

crds::crd_types!("$CRDS_FIXTURES/widget.yaml");

#[tokio::test]
async fn a_generated_kind_is_installed_written_and_watched() {
    let (cluster, me) = (Cluster::with([Widget::crd()]).await, PatchParams::apply("me"));
    crds::install_crds(&cluster.client, [<Widget as CustomResourceExt>::crd()], &me.clone().force()).await.unwrap();
    let api = Api::<Widget>::default_namespaced(cluster.client.clone());

    let patch = WidgetPatch::new("one").in_namespace("default").with_spec(WidgetSpecPatch::default().with_size(1));
    let applied = api.apply(&patch, &me).await.unwrap();
    assert_eq!(
        (applied.name_any(), CustomResource::extract(&applied, "me").unwrap().without_preconditions()),
        ("one".into(), patch.clone())
    );
    let rival = patch.clone().with_spec(WidgetSpecPatch::default().with_size(2));
    assert!(refusal(api.apply(&rival, &PatchParams::apply("rival")).await).is_conflict());

    let merged = api.merge(&applied, &applied.clone().with_label("by", "merge"), &Default::default()).await.unwrap();
    let selector = crds::LabelSelector::default().with_match_labels([("by", "merge")]);
    assert!(Selector::try_from(selector).unwrap().matches(merged.labels()));

    let report = WidgetPatch::new("one").with_status(WidgetStatus::new(true, 3).into());
    let reported = api.apply_status(&report, &me).await.unwrap();
    assert_eq!((reported.spec().as_ref().unwrap().size, reported.status().unwrap().replicas), (1, 3));
    assert_eq!(WidgetList::from(api.list(&Default::default()).await.unwrap()).items, std::slice::from_ref(&reported));
    assert_eq!(Widget::try_from(DynamicObject::try_from(reported.clone()).unwrap()).unwrap(), reported);

    let compact = Api::<Compact<Widget>>::default_namespaced(cluster.client.clone());
    let mut watched = Box::pin(watcher(compact, Default::default()).applied_objects());
    let cached = watched.try_next().await.unwrap().unwrap();
    assert_eq!((json!(cached), cached.extract("me").unwrap().without_preconditions()), (json!(reported), patch));

    let invalid = Widget::new("two", WidgetSpec::new(-1));
    assert!(refusal(api.apply_object(&invalid, &me).await).is_invalid());
}

#[tokio::test]
async fn a_built_in_kind_takes_its_patch_and_a_whole_object() {
    let (cluster, me) = (Cluster::connect().await, PatchParams::apply("me"));
    let api = Api::<ConfigMap>::default_namespaced(cluster.client.clone());
    let patch = built_in::ConfigMapPatch::new("any-kube").in_namespace("default").with_data([("a", "1")]);
    let applied = api.apply(&patch, &me).await.unwrap();
    assert_eq!(built_in::ConfigMapPatch::extract_from(&applied, "me").unwrap().without_preconditions(), patch);

    let labelled = api.apply_object(&applied.with_label("by", "object"), &me).await.unwrap();
    assert_eq!(labelled.labels()["by"], "object");
    let mut cleared = labelled.clone();
    cleared.data = None;
    assert_eq!(api.merge(&labelled, &cleared, &Default::default()).await.unwrap().data, None);
    api.delete("any-kube", &DeleteParams::default()).await.unwrap();
}

#[test]
fn copies_of_kubernetes_types_convert() {
    let theirs = Toleration { key: Some("spot".into()), toleration_seconds: Some(5), ..Default::default() };
    let ours = built_in::Toleration::from(theirs.clone());
    assert_eq!(ours.key.as_deref(), Some("spot"));
    assert_eq!(Toleration::try_from(ours).unwrap(), theirs);
}

#[tokio::test]
async fn a_controller_is_woken_by_the_members_of_its_set() {
    use kube::runtime::controller::{Action, Controller};

    let cluster = Cluster::with([Widget::crd()]).await;
    let (widgets, maps) =
        (Api::default_namespaced(cluster.client.clone()), Api::<ConfigMap>::default_namespaced(cluster.client.clone()));
    widgets.apply_object(&Widget::new("one", WidgetSpec::new(1)), &PatchParams::apply("me")).await.unwrap();
    let applier = crds::Applier::new(cluster.client.clone(), "any-kube");
    let reconcile = async |widget: std::sync::Arc<Widget>, applier: std::sync::Arc<crds::Applier>| {
        let desired = crds::Desired::owned_by(&*widget).with(ConfigMap::default().named("any-child"));
        applier.apply(&desired).await.map(|_| Action::await_change())
    };
    let controller = applier.watch(Controller::new(widgets, Default::default()));
    let running =
        controller.run(reconcile, |_, failure, _| panic!("{failure}"), applier.into()).try_for_each(async |_| Ok(()));
    let deleting = async {
        for _ in 0..3 {
            crds_cluster_tests::eventually("the child is there", async || {
                maps.delete("any-child", &Default::default()).await.ok()
            })
            .await;
        }
    };
    tokio::select! {
        stopped = running => panic!("{stopped:?}"),
        () = deleting => {}
    }
}
