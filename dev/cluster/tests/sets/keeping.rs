//! Members that are marked as never to be deleted.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use super::*;

#[tokio::test]
async fn delete_spares_what_only_its_argument_marks() {
    let bench = Bench::new("set-kept").await;
    let desired = bench.set().with(settings("database", "1"));
    bench.applier.apply(&desired).await.unwrap();
    for desired in [desired.kept(), bench.set()] {
        assert_eq!(changes(&bench.applier.delete(&desired).await.unwrap()), [("database", &Change::Kept)]);
    }
}

#[tokio::test]
async fn a_kept_child_has_no_owner_reference() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-kept-owner").await;
    bench.api().create(&Default::default(), &settings("created", "1").with_owner(&owner)).await.unwrap();
    let desired = Desired::owned_by(&owner)
        .with_all([settings("created", "1"), settings("stated", "1").with_owner(&owner)])
        .kept();
    let report = bench.applier.apply(&desired).await.unwrap();
    let owners = ["created", "stated"].map(|it| report.get::<ConfigMap>(it).unwrap().unwrap().owner_references().len());
    assert_eq!(owners, [0, 0]);
}

#[tokio::test]
async fn one_that_was_left_out_comes_back_or_is_adopted_by_another_set() {
    let bench = Bench::new("set-moving").await;
    let first = bench.set().with(settings("database", "1")).kept();
    let second = Desired::named("new").in_namespace(bench.namespace).with(settings("database", "1"));
    for _ in 0..2 {
        bench.applier.apply(&first).await.unwrap();
        assert_fails(bench.applier.apply(&second.clone().adopt()).await, &["another set"]);
        bench.applier.delete(&first).await.unwrap();
    }
    assert_fails(bench.applier.apply(&second).await, &["call `adopt`"]);
    bench.applier.apply(&second.adopt()).await.unwrap();
    assert_eq!(changes(&bench.applier.delete(&first).await.unwrap()), []);
    assert_eq!(bench.config_maps().await, ["crds-set-new", "database"]);
}

#[tokio::test]
async fn one_that_was_left_out_keeps_its_namespace_in_use() {
    let bench = Bench::new("set-holding").await;
    let few = bench.set().with(settings("a", "1")).allow_data_loss();
    let all = few.clone().with(Namespace::default().named("set-held"));
    bench.applier.apply(&all.with(settings("database", "1").in_namespace("set-held")).kept()).await.unwrap();
    for _ in 0..3 {
        assert!(bench.applier.apply(&few).await.unwrap().to_string().ends_with("1 unchanged, 2 kept"));
    }
}

#[tokio::test]
async fn a_claim_has_its_owner_only_while_its_loss_is_allowed() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-claim").await;
    let (empty, claim) = (Desired::owned_by(&owner), dynamic(super::pruning::CLAIM));
    let (safe, bold) = (empty.clone().with(claim.clone()), empty.clone().with(claim).allow_data_loss());
    let mut owners = Vec::new();
    for desired in [&safe, &bold, &safe, &bold, &empty] {
        bench.applier.apply(desired).await.unwrap();
        owners.push(bench.api::<PersistentVolumeClaim>().get("data").await.unwrap().owner_references().len());
    }
    assert_eq!(owners, [0, 1, 0, 1, 0]);
    assert_eq!(changes(&bench.applier.apply(&empty.allow_data_loss()).await.unwrap()), [("data", &Change::Deleted)]);
}
