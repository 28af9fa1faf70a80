//! A process that is killed, a server that is busy, and rights that are missing.

use k8s_openapi::api::core::v1::ServiceAccount;
use kube::runtime::Controller;

use super::*;
use crate::conditions::LampPatch;

/// Whatever the killed run has done, the next program leaves only its own member.
async fn kill_between_any_two_requests(bench: &Bench, set: impl AsyncFn() -> Desired) {
    bench.api().apply_object(&deployment("theirs", "shop:1"), &by("team")).await.unwrap();
    let leftovers = async || {
        let listed = bench
            .cluster
            .kubectl(&["get", "secrets,serviceaccounts,services", "-n", bench.namespace, "-o", "name"], "");
        (listed, bench.api::<Deployment>().get("theirs").await.unwrap().labels().len())
    };
    for life in 0.. {
        let old = dynamic("{apiVersion: v1, kind: Service, metadata: {name: old}, spec: {clusterIP: None}}");
        bench.applier.apply(&set().await.with(old)).await.unwrap();
        let (tap, mortal) = Tap::on(&bench.cluster.client);
        tap.die_after(life);
        let desired = (set().await.with(ServiceAccount::default().named("new")))
            .with(dynamic("{apiVersion: v1, kind: Secret, metadata: {name: new}}"))
            .patching(crds_types::kubernetes::v1::DeploymentPatch::new("theirs").with_label("patched", "yes"));
        let survived = Applier::new(mortal, "deployer").apply(&desired).await.is_ok();
        bench.new_applier().apply(&set().await.with(settings("last", "1"))).await.unwrap();
        assert_eq!(leftovers().await, (String::new(), 0), "after {life} requests");
        if survived {
            return assert!(life > 10, "{life}");
        }
    }
}

#[tokio::test]
async fn a_killed_deployer_loses_track_of_nothing() {
    let bench = Bench::new("set-killed").await;
    kill_between_any_two_requests(&bench, async || bench.set()).await;
}

#[tokio::test]
async fn a_killed_operator_loses_track_of_nothing() {
    let bench = Bench::new("set-killed-owned").await;
    bench.cluster.install([Lamp::crd()]).await;
    bench.api::<Lamp>().apply(&LampPatch::new("owner"), &by("user")).await.unwrap();
    kill_between_any_two_requests(&bench, async || Desired::owned_by(&bench.api::<Lamp>().get("owner").await.unwrap()))
        .await;
}

#[tokio::test]
async fn a_namespace_that_was_made_before_the_record_is_not_lost() {
    let bench = Bench::new("set-early").await;
    let set = || Desired::named("early").in_namespace("set-own");
    bench.applier.apply(&set().with(Namespace::default().named("set-own"))).await.unwrap();
    let records = Api::<ConfigMap>::namespaced(bench.cluster.client.clone(), "set-own");
    records.delete("crds-set-early", &Default::default()).await.unwrap();
    let report = bench.applier.apply(&set().with(settings("a", "1")).allow_data_loss()).await.unwrap();
    assert_eq!(changes(&report)[1], ("set-own", &Change::Kept));
}

#[tokio::test]
async fn requests_in_flight_are_bounded_and_a_busy_server_is_asked_again() {
    let bench = Bench::new("set-busy").await;
    bench.tap.be_busy_for(6);
    let desired = bench.set().with_all((0..100).map(|index| settings(&format!("n{index}"), "1")));
    assert!(bench.applier.apply(&desired).await.unwrap().to_string().ends_with("100 created"));
    assert!((2..=16).contains(&bench.tap.most_in_flight()), "{}", bench.tap.most_in_flight());
}

#[tokio::test]
async fn many_sets_take_turns_so_that_the_first_end_early() {
    let bench = Bench::new("set-turns").await;
    let names = Vec::from_iter((0..100).map(|index| format!("n{index}")));
    let passes = names.iter().map(async |name| {
        let desired = Desired::named(name).in_namespace(bench.namespace).with(settings(name, "1"));
        bench.applier.apply(&desired).await.unwrap();
    });
    futures::future::join_all(passes).await;
    let requests = bench.tap.take_requests();
    let first_write = requests.iter().position(|it| it.contains("configmaps/n")).unwrap();
    let sets_begun = requests[..first_write].iter().filter(|it| it.starts_with("GET") && it.contains("/crds-set-"));
    assert!((2..=32).contains(&sets_begun.count()), "{requests:#?}");
}

#[tokio::test]
async fn each_verb_that_the_manual_lists_is_needed_and_named_when_it_is_missing() {
    const VERBS: [&str; 6] = ["get", "list", "watch", "create", "patch", "delete"];
    let bench = Bench::new("set-rights").await;
    for missing in VERBS.into_iter().chain(["none"]) {
        let verbs: Vec<_> = VERBS.into_iter().filter(|verb| *verb != missing).collect();
        let rules = json!([{"apiGroups": [""], "resources": ["serviceaccounts"], "verbs": verbs}, {
            "apiGroups": [""], "resources": ["configmaps"], "verbs": ["get", "create", "patch"],
        }]);
        let client = bench.user(missing, rules).await;

        let account = |name: &str| ServiceAccount::default().named(format!("{missing}-{name}"));
        bench.api().apply_object(&account("found"), &by("setup")).await.unwrap();
        let (applier, set) =
            (Applier::new(client, "deployer"), Desired::named(missing).in_namespace(bench.namespace).adopt());
        let all = async {
            applier.apply(&set.clone().with(account("found")).with(account("old"))).await?;
            let rest = set.clone().with(account("found"));
            applier.apply(&rest).await?;
            let never = |_: &ServiceAccount| crds::Readiness::Pending("never".into());
            applier
                .wait(&set.clone().with(account("found")).ready_when(never), std::time::Duration::from_millis(500))
                .await
        };
        assert_fails(
            all.await,
            &[&if missing == "none" { "pending: never".into() } else { format!("cannot {missing} ") }],
        );
    }
}

#[tokio::test]
async fn a_forbidden_member_that_is_taken_out_again_leaves_a_working_set() {
    let bench = Bench::new("set-mistyped").await;
    let client = bench.user("typist", json!([{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["*"]}])).await;
    let (applier, few) = (Applier::new(client, "deployer"), bench.set().with(settings("a", "1")));
    applier.apply(&few.clone().with(settings("old", "1"))).await.unwrap();
    assert_fails(applier.apply(&few.clone().with(settings("typo", "1").in_namespace("prdo"))).await, &["cannot list"]);
    assert_eq!(changes(&applier.apply(&few).await.unwrap()), [("a", &Change::Unchanged), ("old", &Change::Deleted)]);
}

#[tokio::test]
async fn an_operator_without_the_verb_watch_is_told() {
    let (bench, owner) = Bench::with_object::<Lamp>("set-unwatched").await;
    let rules = json!([
        {"apiGroups": ["home.example.test"], "resources": ["*"], "verbs": ["*"]},
        {"apiGroups": [""], "resources": ["serviceaccounts"], "verbs": ["get", "list", "create", "patch", "delete"]},
    ]);
    let applier = Applier::new(bench.user("blind", rules).await, "operator");
    let _controller = applier.watch(Controller::new(bench.api::<Lamp>(), Default::default()));
    let desired = Desired::owned_by(&owner).with(ServiceAccount::default().named("a"));
    assert_fails(applier.apply(&desired).await, &["cannot watch"]);
}

#[tokio::test]
async fn a_definition_whose_names_are_taken_fails_each_time() {
    let (bench, _) = Bench::with_object::<Lamp>("set-names").await;
    let mut crd = Lamp::crd().named("others.home.example.test");
    crd.spec.names.plural = "others".into();
    let set = bench.set().with(crd).allow_data_loss();
    for _ in 0..2 {
        assert_fails(bench.applier.apply(&set).await, &["is already in use"]);
    }
    bench.applier.delete(&set).await.unwrap();
}
