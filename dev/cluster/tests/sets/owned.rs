//! An operator's children, with a controller whose watches lag and break.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crds::ConditionUpdate;
use crds_cluster_tests::{Watches, eventually};
use futures::StreamExt;
use kube::runtime::controller::{Action, Controller};

use super::*;
use crate::conditions::{Flat, FlatPatch, Kettle, KettlePatch, Lamp, LampPatch, LampSpecPatch};

/// A Lamp has as many ConfigMaps as its size, and a Deployment while it is large.
fn children(lamp: &Lamp) -> Desired {
    let size = lamp.spec_or_default().size.unwrap_or(0);
    let maps = (0..size).map(|index| settings(&format!("{}-{index}", lamp.name_any()), "on"));
    Desired::owned_by(lamp).with_all(maps).with_all((size > 2).then(|| deployment(&lamp.name_any(), "lamp:1")))
}

async fn reconcile(applier: &Applier, lamp: &Lamp) -> Result<Report, Failure> {
    let report = applier.apply(&children(lamp)).await?;
    let ready = LampPatch::default().with_condition(lamp, ConditionUpdate::new("Ready", true, "Lit"));
    applier.apply_status(lamp, &ready).await.unwrap();
    Ok(report)
}

impl Bench {
    async fn with_lamp(namespace: &'static str) -> Self {
        let bench = Self::new(namespace).await;
        bench.cluster.install([Lamp::crd()]).await;
        bench.resize(3).await;
        bench
    }

    async fn resize(&self, size: i64) -> Lamp {
        self.api::<Lamp>()
            .apply(&LampPatch::new("desk").with_spec(LampSpecPatch::default().with_size(size)), &by("user"))
            .await
            .unwrap()
    }

    /// Runs an operator during `test`, which can count its passes. The watch of the Lamps is not tapped.
    async fn operate(&self, applier: &Applier, test: impl AsyncFnOnce(&AtomicUsize)) {
        let passes = Arc::new(AtomicUsize::new(0));
        let pass = async |lamp: Arc<Lamp>, context: Arc<(Applier, Arc<AtomicUsize>)>| {
            reconcile(&context.0, &lamp).await?;
            context.1.fetch_add(1, Ordering::SeqCst);
            Ok(Action::await_change())
        };
        let fail = |_, failure: &Failure, _| panic!("{failure}");
        let controller = applier.watch(Controller::new(self.api::<Lamp>(), Default::default()));
        tokio::select! {
            () = controller.run(pass, fail, Arc::new((applier.clone(), passes.clone()))).for_each(async |_| {}) => panic!(),
            () = test(&passes) => {}
        }
    }

    /// Until a pass has ended, and no other has for a while.
    async fn settle(&self, passes: &AtomicUsize) -> Vec<String> {
        let mut seen = 0;
        while seen == 0 || seen != passes.load(Ordering::SeqCst) {
            seen = passes.load(Ordering::SeqCst);
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
        self.tap.take_writes()
    }

    async fn mended(&self, name: &str) {
        let is_on = |map: &ConfigMap| map.data == settings("", "on").data;
        eventually(name, async || self.api::<ConfigMap>().get_opt(name).await.unwrap().filter(is_on)).await;
    }
}

#[tokio::test]
async fn a_quiet_pass_sends_nothing_and_a_drift_costs_one_write() {
    let bench = Bench::with_lamp("set-quiet").await;
    bench
        .operate(&bench.applier, async |passes| {
            bench.settle(passes).await;
            let lamp = bench.api::<Lamp>().get("desk").await.unwrap();
            let report = reconcile(&bench.applier, &lamp).await.unwrap();
            assert_eq!((report.to_string(), bench.tap.take_requests()), ("4 unchanged".into(), vec![]));
            assert_eq!(
                report.get::<Deployment>("desk").unwrap().unwrap().owner_references()[0].uid,
                lamp.uid().unwrap()
            );

            bench.intrude::<ConfigMap>("desk-1", json!({"data": {"mode": "off"}})).await;
            bench.mended("desk-1").await;
            assert_eq!(bench.settle(passes).await.len(), 1);
            bench
                .intrude::<ConfigMap>(
                    "desk-1",
                    json!({"metadata": {"labels": null, "annotations": null}, "data": null}),
                )
                .await;
            bench.mended("desk-1").await;
            bench.settle(passes).await;
        })
        .await;

    bench
        .operate(&bench.new_applier(), async |passes| {
            assert_eq!(bench.settle(passes).await, [""; 0], "after a restart");
            bench.resize(0).await;
            eventually("all are pruned", async || bench.config_maps().await.is_empty().then_some(())).await;
            eventually("also that", async || {
                bench.api::<Deployment>().get_opt("desk").await.unwrap().is_none().then_some(())
            })
            .await;
        })
        .await;
}

#[tokio::test]
async fn a_pass_that_runs_ahead_of_the_cache_repeats_no_write_and_is_run_again() {
    let bench = Bench::with_lamp("set-lagging").await;
    bench
        .operate(&bench.applier, async |passes| {
            bench.settle(passes).await;
            bench.tap.set_watches(Watches::Lagging);
            bench.intrude::<ConfigMap>("desk-0", json!({"data": {"mode": "off"}})).await;
            for size in [4, 3, 4] {
                bench.resize(size).await;
                eventually("it follows", async || (bench.config_maps().await.len() == size as usize).then_some(()))
                    .await;
                assert_eq!(bench.settle(passes).await.iter().filter(|it| it.contains("configmaps")).count(), 1);
            }
            bench.tap.set_watches(Watches::Flowing);
            bench.mended("desk-0").await;
        })
        .await;
}

#[tokio::test]
async fn what_happens_while_a_watch_is_broken_is_mended() {
    let bench = Bench::with_lamp("set-broken").await;
    bench
        .operate(&bench.applier, async |passes| {
            bench.settle(passes).await;
            bench.tap.set_watches(Watches::Broken);
            // A pass doesn't trust the cache now.
            tokio::time::sleep(Duration::from_millis(300)).await;
            bench.intrude::<ConfigMap>("desk-0", json!({"data": {"mode": "off"}})).await;
            reconcile(&bench.applier, &bench.api::<Lamp>().get("desk").await.unwrap()).await.unwrap();
            assert_eq!(bench.api::<ConfigMap>().get("desk-0").await.unwrap().data, settings("", "on").data);

            bench.api::<ConfigMap>().delete("desk-1", &Default::default()).await.unwrap();
            bench.tap.set_watches(Watches::Flowing);
            bench.mended("desk-1").await;
        })
        .await;
}

#[tokio::test]
async fn a_stale_owner_loses_no_kind_and_a_reborn_one_takes_no_child() {
    let bench = Bench::with_lamp("set-stale").await;
    let stale = bench.api::<Lamp>().get("desk").await.unwrap();
    bench.applier.apply(&children(&stale)).await.unwrap();
    let report = bench.applier.apply(&Desired::owned_by(&stale).with(settings("desk-0", "on"))).await.unwrap();
    assert!(report.to_string().ends_with("1 unchanged, 3 deleted"), "{report}");

    bench.api::<Lamp>().delete("desk", &Default::default()).await.unwrap();
    let reborn = bench.resize(1).await;
    assert_fails(bench.applier.apply(&children(&stale)).await, &["Lamp set-stale/desk: it was deleted"]);
    assert_fails(bench.applier.apply(&children(&reborn)).await, &["desk-0: it is a child of the Lamp"]);
}

#[tokio::test]
async fn only_a_kept_child_may_be_elsewhere_and_it_has_no_owner() {
    let bench = Bench::with_lamp("set-elsewhere").await;
    let desired = Desired::owned_by(&bench.resize(0).await).with(settings("distant", "1").in_namespace("kube-public"));
    assert_fails(bench.applier.apply(&desired).await, &["not in the namespace of its owner"]);
    let report = bench.applier.apply(&desired.kept()).await.unwrap();
    assert_eq!(report.get::<ConfigMap>("distant").unwrap().unwrap().metadata.owner_references, None);
}

#[tokio::test]
async fn a_status_of_any_shape_is_written_once() {
    let bench = Bench::new("set-status").await;
    bench.cluster.install([Kettle::crd(), Flat::crd()]).await;
    let holds = |r#type| ConditionUpdate::new(r#type, true, "Fine");
    macro_rules! check {
        ($kind:ty, $patch:ty, $object:expr) => {
            let stale: $kind = bench.api().apply_object(&$object, &by("one")).await.unwrap();
            let mut wrote = Vec::new();
            for (is_fresh, manager) in [(false, "one"), (false, "two"), (true, "one"), (true, "two")] {
                let live = if is_fresh { bench.api().get("it").await.unwrap() } else { stale.clone() };
                let patch = <$patch>::default().with_condition(&crds::convert(&live).unwrap(), holds(manager));
                let applier = Applier::new(bench.tapped.clone(), manager);
                wrote.extend([
                    applier.apply_status(&live, &patch).await.unwrap(),
                    applier.apply_status(&live, &patch).await.unwrap(),
                ]);
            }
            assert_eq!(wrote, [true, false, true, false, false, false, false, false], stringify!($kind));
            let live = bench.api::<$kind>().get("it").await.unwrap();
            assert!(["one", "two"].iter().all(|it| crds::has_condition(*it)(Some(&live))) && live.labels().len() == 1);
        };
    }
    check!(Kettle, KettlePatch, Kettle::default().named("it").with_label("a", "b"));
    check!(Flat, FlatPatch, Flat::default().named("it").with_label("a", "b"));
    check!(Deployment, crds_types::kubernetes::v1::DeploymentPatch, deployment("it", "shop:1").with_label("a", "b"));
}
