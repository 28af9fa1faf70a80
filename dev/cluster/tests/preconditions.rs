//! Applies of an object that has changed or gone since it was read.

use crds::prelude::*;
use crds_cluster_tests::refusal;
use kube::api::PatchParams;

use crate::widgets::*;

#[tokio::test]
async fn a_stale_object_overwrites_nothing_and_brings_nothing_back() {
    let (_cluster, api, stale) = stored().await;
    let params = PatchParams::apply("me").force();
    let newer = api.apply(&edited(&stale, |spec| spec.with_size(2)).into(), &params).await.unwrap();
    assert!(refusal(api.apply(&stale.clone().into(), &params).await).is_conflict());
    assert_eq!(api.get("one").await.unwrap(), newer);

    delete(&api).await;
    refusal(api.apply(&newer.clone().into(), &params).await);
    assert_eq!(api.get_opt("one").await.unwrap(), None);
    let copy = api.apply(&WidgetPatch::from(newer.clone()).without_preconditions(), &params).await.unwrap();
    assert_eq!(copy.spec, newer.spec);
}

#[tokio::test]
async fn a_status_with_a_uid_reaches_only_that_object() {
    let (_cluster, api, first) = stored().await;
    let report = WidgetPatch::new("one").with_status(WidgetStatusPatch::default().with_ready(true).with_replicas(1));
    let report = report.with_uid(first.metadata.uid.unwrap());
    assert!(api.apply_status(&report, &PatchParams::apply("me")).await.unwrap().status.unwrap().ready);

    let rival = report.clone().with_status(WidgetStatusPatch::default().with_replicas(2));
    let conflict = refusal(api.apply_status(&rival, &PatchParams::apply("rival")).await);
    assert_eq!(conflict.details.unwrap().causes[0].field, ".status.replicas");

    delete(&api).await;
    let second = create(&api).await;
    assert!(refusal(api.apply_status(&report, &PatchParams::apply("me")).await).is_conflict());
    assert_eq!(api.get("one").await.unwrap(), second);
}
