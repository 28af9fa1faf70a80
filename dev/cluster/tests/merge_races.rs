//! Merge patches that meet another writer.

use crds::prelude::*;
use crds_cluster_tests::{Cluster, refusal};
use crds_types::gateway::v1::*;
use kube::Api;
use kube::api::{PatchParams, PostParams};
use serde_json::json;

use crate::widgets::*;

#[tokio::test]
async fn it_never_reaches_a_later_object_of_the_name() {
    let (_cluster, api, before) = stored().await;
    let params = PatchParams::default();
    delete(&api).await;
    let later = create(&api).await;
    refusal(api.merge(&before, &edited(&before, |spec| spec.with_size(2)), &params).await);
    refusal(api.merge(&before, &edited(&before, |_| WidgetSpec::new(1)), &params).await);
    let reported = before.clone().with_status(WidgetStatus::new(true, 1));
    assert!(refusal(api.merge_status(&before, &reported, &params).await).is_conflict());
    assert_eq!(api.get("one").await.unwrap(), later);

    let unread = Widget::new("one", WidgetSpec::new(1));
    let error = api.merge(&unread, &unread.clone().with_label("a", "b"), &params).await.unwrap_err();
    assert!(error.to_string().contains("from the server"), "{error}");
}

#[tokio::test]
async fn it_removes_only_what_it_saw() {
    let (_cluster, api, before) = stored().await;
    let params = PatchParams::default();
    let theirs = edited(&before, |spec| spec.with_tags([("old", "1"), ("new", "2")])).with_label("new", "2");
    api.merge(&before, &theirs, &params).await.unwrap();

    let mut cleared = edited(&before, |_| WidgetSpec::new(1));
    cleared.metadata.labels = None;
    let merged = api.merge(&before, &cleared, &params).await.unwrap();
    assert_eq!(
        json!([merged.metadata.labels, merged.spec.as_ref().unwrap().tags]),
        json!([{"new": "2"}, {"new": "2"}])
    );
    assert_eq!(api.merge(&merged, &edited(&merged, |_| WidgetSpec::new(1)), &params).await.unwrap().spec, cleared.spec);
}

#[tokio::test]
async fn it_locks_when_told_to() {
    let (_cluster, api, stale) = stored().await;
    let params = PatchParams::default();
    api.merge_locked(&stale, &stale.clone().with_label("new", "2"), &params).await.unwrap();

    let resized = edited(&stale, |spec| spec.with_size(2));
    let reported = stale.clone().with_status(WidgetStatus::new(true, 1));
    assert!(refusal(api.merge_locked(&stale, &resized, &params).await).is_conflict());
    assert!(refusal(api.merge_status_locked(&stale, &reported, &params).await).is_conflict());
    api.merge(&stale, &resized, &params).await.unwrap();
    let merged = api.merge_status(&stale, &reported, &params).await.unwrap();
    assert_eq!((merged.spec, merged.status), (resized.spec, reported.status));
}

#[tokio::test]
async fn it_refuses_a_null_and_sends_nothing() {
    let (_cluster, api, before) = stored().await;
    let nulls = [WidgetSpec::with_note_null, |spec: WidgetSpec| spec.with_free(json!([{"a": null}]))];
    for (edit, path) in nulls.into_iter().zip(["spec.note: ", "spec.free[0].a: "]) {
        let error = api.merge(&before, &edited(&before, edit), &PatchParams::default()).await.unwrap_err();
        assert!(error.to_string().contains(path), "{error}");
    }
    assert_eq!(api.get("one").await.unwrap(), before);
}

#[tokio::test]
async fn two_controllers_keep_each_others_entries_in_an_atomic_list() {
    let cluster = Cluster::with([HTTPRoute::crd()]).await;
    let api = Api::<HTTPRoute>::default_namespaced(cluster.client.clone());
    let seen = api.create(&PostParams::default(), &HTTPRoute::new("shop", Default::default())).await.unwrap();
    let report = async |before: &HTTPRoute, controller: &str| {
        let accepted = crds::Condition::new(crds::DateTime::now(), "", "Accepted", true.into(), "Accepted");
        let entry = HTTPRouteStatusParents::new([accepted], controller, HTTPRouteStatusParentsParentRef::new("edge"));
        let mut after = before.clone();
        after.status.get_or_insert_default().parents.push(entry);
        api.merge_status(before, &after, &PatchParams::default()).await
    };
    report(&seen, "example.com/first").await.unwrap();
    assert!(refusal(report(&seen, "example.com/second").await).is_conflict());
    let both = report(&api.get("shop").await.unwrap(), "example.com/second").await.unwrap().status.unwrap().parents;
    assert!(both.iter().map(|entry| &entry.controller_name).eq(["example.com/first", "example.com/second"]));
}
