//! What is deleted, and above all what is not.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use super::*;

pub const CLAIM: &str = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, \
                     spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}";

#[tokio::test]
async fn a_kind_and_a_namespace_that_are_no_longer_mentioned_are_pruned() {
    let bench = Bench::new("set-pruning").await;
    let few = bench.set().with(settings("a", "1"));
    let all = few.clone().with(deployment("web", "shop:1")).with(settings("far", "1").in_namespace("kube-public"));
    bench.applier.apply(&all).await.unwrap();
    let report = bench.new_applier().apply(&few).await.unwrap();
    assert_eq!(changes(&report), [("a", &Change::Unchanged), ("web", &Change::Deleted), ("far", &Change::Deleted)]);
    assert_eq!(bench.api::<Deployment>().get_opt("web").await.unwrap(), None);
    bench.tap.take_requests();
    bench.applier.apply(&few).await.unwrap();
    assert_eq!(bench.tap.take_requests().len(), 2, "the record and one list");
}

#[tokio::test]
async fn nothing_is_deleted_after_a_failure_or_by_an_empty_set() {
    let bench = Bench::new("set-careful").await;
    bench.applier.apply(&bench.set().with(settings("old", "1"))).await.unwrap();
    assert_fails(bench.applier.apply(&bench.set().with(settings("Bad_Name", "1"))).await, &["Bad_Name"]);
    assert_fails(bench.applier.apply(&bench.set()).await, &["call `delete`"]);
    assert_eq!(bench.config_maps().await, ["crds-set-shop", "old"]);
    assert_eq!(changes(&bench.applier.delete(&bench.set()).await.unwrap()), [("old", &Change::Deleted)]);
    assert_eq!(bench.config_maps().await, [""; 0]);
}

#[tokio::test]
async fn copied_marks_delete_nothing() {
    let bench = Bench::new("set-copies").await;
    let (maps, few) = (bench.api::<ConfigMap>(), bench.set().with(settings("a", "1")));
    let all = few.clone().with(settings("reborn", "1")).with(settings("claimed", "1"));
    let report = bench.applier.apply(&all).await.unwrap();
    let [a, reborn] =
        ["a", "reborn"].map(|name| report.get::<ConfigMap>(name).unwrap().unwrap().without_preconditions());
    maps.apply_object(&a.clone().named("by-us"), &by("deployer")).await.unwrap();
    maps.create(&Default::default(), &a.named("by-them")).await.unwrap();
    maps.delete("reborn", &Default::default()).await.unwrap();
    maps.apply_object(&reborn, &by("someone")).await.unwrap();
    let owner = maps.get("a").await.unwrap();
    maps.apply_object(&ConfigMap::default().named("claimed").with_owner(&owner), &by("controller")).await.unwrap();

    assert_eq!(
        changes(&bench.applier.apply(&few).await.unwrap()),
        [("a", &Change::Unchanged), ("claimed", &Change::Kept)]
    );
    assert_eq!(bench.config_maps().await, ["a", "by-them", "by-us", "claimed", "crds-set-shop", "reborn"]);
}

#[tokio::test]
async fn data_is_kept_unless_its_loss_is_allowed_and_a_marked_member_always() {
    let bench = Bench::new("set-keeping").await;
    let few = bench.set().with(settings("inside", "1").in_namespace("set-in-use"));
    let all = (few.clone().with(settings("database", "1")).kept().with(dynamic(CLAIM)))
        .with_all(["set-in-use", "set-unused"].map(|name| Namespace::default().named(name)));
    bench.applier.apply(&all).await.unwrap();
    assert!(bench.applier.apply(&few).await.unwrap().to_string().ends_with("1 unchanged, 4 kept"));

    let report = bench.applier.apply(&few.allow_data_loss()).await.unwrap();
    let (kept, deleted) = (&Change::Kept, &Change::Deleted);
    assert_eq!(
        changes(&report)[1..],
        [("data", deleted), ("database", kept), ("set-in-use", kept), ("set-unused", deleted)]
    );
    let claim = bench.api::<PersistentVolumeClaim>().get("data").await.unwrap();
    assert!(claim.metadata.deletion_timestamp.is_some());
    assert_fails(bench.applier.apply(&all).await, &["data: it is being deleted"]);
}

#[tokio::test]
async fn a_record_of_format_1_opens_and_a_later_one_is_refused() {
    let bench = Bench::new("set-stored").await;
    let maps = bench.api::<ConfigMap>();
    for stored in crds::from_yaml_documents::<ConfigMap>(include_str!("format-1.yaml")).unwrap() {
        maps.apply_object(&stored, &by("deployer")).await.unwrap();
    }
    let desired = bench.set().with(settings("same", "1")).force();
    let report = bench.applier.apply(&desired).await.unwrap();
    assert_eq!(
        changes(&report),
        [("same", &Change::Unchanged), ("database", &Change::Kept), ("old", &Change::Deleted)]
    );

    bench.intrude::<ConfigMap>("crds-set-shop", json!({"data": {"set.json": r#"{"version": 2}"#}})).await;
    assert_fails(bench.applier.apply(&desired).await, &["format 2, which needs a newer crds"]);
}
