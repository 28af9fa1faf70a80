//! Owners that are stale, replaced, patched or being deleted, and the forms in which a program holds them.

use std::sync::Arc;
use std::time::Duration;

use crds::ConditionUpdate;
use crds_cluster_tests::eventually;
use futures::StreamExt;
use kube::api::DeleteParams;
use kube::runtime::controller::{Action, Controller};

use super::*;
use crate::conditions::LampPatch;

fn few(lamp: &Lamp) -> Desired {
    Desired::owned_by(lamp).with(settings("child", "on"))
}

#[tokio::test]
async fn an_orphaning_delete_is_not_undone() {
    let (bench, stale) = Bench::with_object::<Lamp>("set-orphan").await;
    bench.applier.apply(&few(&stale)).await.unwrap();
    bench.api::<Lamp>().delete("it", &DeleteParams::orphan()).await.unwrap();
    // What the garbage collector does next.
    bench.intrude::<ConfigMap>("child", json!({"metadata": {"ownerReferences": null}})).await;
    let _controller = bench.applier.watch(Controller::new(bench.api::<Lamp>(), Default::default()));
    bench.tap.take_writes();
    for owner in [stale, bench.lamp().await] {
        assert_eq!(changes(&bench.applier.apply(&few(&owner)).await.unwrap()), []);
    }
    assert_eq!(bench.tap.take_writes(), [""; 0]);
    bench.intrude::<Lamp>("it", json!({"metadata": {"finalizers": null}})).await;
}

#[tokio::test]
async fn a_set_may_patch_its_owner() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-itself").await;
    let all = |it: &Lamp| few(it).patching(LampPatch::new("it").with_label("seen", "yes"));
    bench.applier.apply(&all(&owner)).await.unwrap();
    assert_eq!(bench.applier.apply(&all(&bench.lamp().await)).await.unwrap().to_string(), "2 unchanged");
    let report = bench.applier.delete(&few(&bench.lamp().await)).await.unwrap();
    assert!(report.to_string().ends_with("1 released, 1 deleted"), "{report}");
    assert!(bench.lamp().await.labels().is_empty());
}

#[tokio::test]
async fn a_replaced_owner_loses_no_kind() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-replaced").await;
    let _controller = bench.applier.watch(Controller::new(bench.api::<Lamp>(), Default::default()));
    bench.applier.apply(&few(&owner).with(deployment("web", "a:1"))).await.unwrap();
    let manifest = "{apiVersion: home.example.test/v1, kind: Lamp, metadata: {name: it}, spec: {size: 0}}";
    bench.cluster.kubectl(&["replace", "-n", bench.namespace, "-f", "-"], &json!(dynamic(manifest)).to_string());
    bench.applier.apply(&few(&bench.lamp().await)).await.unwrap();
    assert!(bench.api::<Deployment>().get_opt("web").await.unwrap().is_none());
}

#[tokio::test]
async fn a_quick_toggle_loses_no_kind() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-toggle").await;
    let _controller = bench.applier.watch(Controller::new(bench.api::<Lamp>(), Default::default()));
    let set = |it: &Lamp| {
        let on = it.spec_or_default().size == Some(1);
        few(it).with_all(on.then(|| deployment("web", "a:1")))
    };
    bench.applier.apply(&set(&owner)).await.unwrap();
    // The owners come in the order in which a watch gives them.
    let off: Lamp = bench.sized(0).await;
    let on: Lamp = bench.sized(1).await;
    bench.applier.apply(&set(&off)).await.unwrap();
    bench.applier.apply(&set(&on)).await.unwrap();
    let off: Lamp = bench.sized(0).await;
    bench.applier.apply(&set(&off)).await.unwrap();
    assert!(bench.api::<Deployment>().get_opt("web").await.unwrap().is_none());
}

#[tokio::test]
async fn delete_takes_the_owner_of_the_first_apply() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-first").await;
    let _controller = bench.applier.watch(Controller::new(bench.api::<Lamp>(), Default::default()));
    bench.applier.apply(&few(&owner)).await.unwrap();
    assert_eq!(changes(&bench.applier.delete(&few(&owner)).await.unwrap()), [("child", &Change::Deleted)]);
}

#[tokio::test]
async fn what_the_same_manager_applied_outside_the_set_is_not_taken() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-outside").await;
    bench.api().apply_object(&settings("child", "1"), &by("deployer")).await.unwrap();
    assert_fails(bench.applier.apply(&few(&owner)).await, &["call `adopt`"]);
}

#[tokio::test]
async fn two_controllers_of_one_kind_are_both_woken() {
    let (bench, _) = Bench::with_object::<Lamp>("set-two").await;
    let run = |namespace: &str| {
        let pass = async |lamp: Arc<Lamp>, applier: Arc<Applier>| {
            applier.apply(&few(&lamp)).await.map(|_| Action::await_change())
        };
        let api = Api::<Lamp>::namespaced(bench.cluster.client.clone(), namespace);
        let controller = bench.applier.watch(Controller::new(api, Default::default()));
        let passes =
            controller.run(pass, |_, failure: &Failure, _| panic!("{failure}"), Arc::new(bench.applier.clone()));
        passes.for_each(async |pass| _ = pass.unwrap())
    };
    let (one, other) = (run("set-two"), run("kube-public"));
    let test = async {
        for _ in 0..2 {
            let is_on = |map: &ConfigMap| map.data == settings("", "on").data;
            eventually("it is on", async || bench.api::<ConfigMap>().get_opt("child").await.unwrap().filter(is_on))
                .await;
            tokio::time::sleep(Duration::from_secs(1)).await;
            bench.intrude::<ConfigMap>("child", json!({"data": {"mode": "off"}})).await;
        }
    };
    tokio::select! { () = one => panic!(), () = other => panic!(), () = test => {} }
}

#[tokio::test]
async fn an_owner_may_be_cluster_wide_dynamic_or_in_an_arc() {
    let (bench, _) = Bench::with_object::<Lamp>("set-forms").await;
    let namespace = Api::<Namespace>::all(bench.cluster.client.clone()).get("set-forms").await.unwrap();
    let role = dynamic("{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: set-forms}}");
    bench.applier.apply(&Desired::owned_by(&namespace).with(role)).await.unwrap();
    let namespace: Arc<DynamicObject> = Arc::new(from_value(json!(namespace)).unwrap());
    assert_eq!(
        changes(&bench.applier.apply(&Desired::owned_by(&namespace)).await.unwrap()),
        [("set-forms", &Change::Deleted)]
    );

    let (applier, lamp) =
        (bench.applier.clone(), Arc::new(bench.api::<crds::Compact<Lamp>>().get("it").await.unwrap()));
    let on_another_thread = tokio::spawn(async move {
        let desired = Desired::owned_by(&lamp).with(settings("b", "1"));
        applier.apply(&desired).await.unwrap();
        applier.wait_with(&desired, Duration::MAX, |_| {}).await.unwrap();
        let ready = LampPatch::default().with_condition(&lamp, ConditionUpdate::new("Ready", true, "Lit"));
        applier.apply_status(&lamp, &ready).await.unwrap()
    });
    assert!(on_another_thread.await.unwrap());
}
