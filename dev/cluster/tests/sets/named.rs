//! A deployer's set: applying, skipping, conflicts, and taking what exists.

use crds_types::kubernetes::v1::{ConfigMapPatch, DeploymentPatch};
use k8s_openapi::api::core::v1::{Secret, Service};
use kube::api::PostParams;

use super::*;
use crate::conditions::{Kettle, KettlePatch, KettleSpec, KettleStatusPatch, Pot, PotSpec};

#[tokio::test]
async fn one_set_fills_an_empty_cluster_and_a_new_process_writes_nothing() {
    let bench = Bench::new("set-beside").await;
    let mut definition = Kettle::crd().named("kettles.fresh.example.test");
    definition.spec.group = "fresh.example.test".into();
    bench.cluster.install([Kettle::crd(), <Pot as kube::CustomResourceExt>::crd()]).await;
    let desired = Desired::named("all")
        .in_namespace("set-fresh")
        .with(dynamic(
            "{apiVersion: fresh.example.test/v1, kind: Kettle, metadata: {name: dynamic}, status: {note: Old.}}",
        ))
        .with(Kettle::new("resource", KettleSpec::default().with_size(1)))
        .with(KettlePatch::new("patch").in_namespace("set-beside"))
        .with(Pot::new("derived", PotSpec {}))
        .with(ConfigMapPatch::new("built-in").with_data([("a", "1")]))
        .with(deployment("whole", "shop:1"))
        .with(dynamic("{apiVersion: v1, kind: Secret, metadata: {name: token}, stringData: {a: hunter2}}"))
        .with(dynamic("{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: 'shop: a?b#c'}}"))
        .with(definition)
        .with(Namespace::default().named("set-fresh"));

    let plan = bench.applier.plan(&desired).await.unwrap();
    assert!(plan.to_string().ends_with("\n10 to create") && bench.tap.take_writes().is_empty(), "{plan}");
    let report = bench.applier.apply(&desired).await.unwrap();
    assert!(report.outcomes.iter().all(|outcome| outcome.change == Change::Created), "{report}");
    assert_eq!(report.get::<Kettle>("patch").unwrap().unwrap().namespace().unwrap(), "set-beside");
    assert_eq!(bench.tap.take_writes().len(), 10 + 2, "each member once, and the record twice");

    assert_eq!(bench.new_applier().apply(&desired).await.unwrap().to_string(), "10 unchanged");
    assert_eq!(bench.tap.take_writes(), [""; 0]);
}

#[tokio::test]
async fn kubectl_reads_the_set_as_an_apply_set() {
    let bench = Bench::new("set-labels").await;
    bench.applier.apply(&bench.set().with(deployment("web", "shop:1")).with(settings("a", "1"))).await.unwrap();
    let record = bench.api::<ConfigMap>().get("crds-set-shop").await.unwrap();
    assert_eq!(record.annotations()["applyset.kubernetes.io/contains-group-kinds"], "ConfigMap,Deployment.apps");
    let member = bench.api::<ConfigMap>().get("a").await.unwrap();
    assert_eq!(member.labels()["applyset.kubernetes.io/part-of"], record.labels()["applyset.kubernetes.io/id"]);

    // The same parent, made by kubectl, has the same id.
    bench.applier.delete(&bench.set()).await.unwrap();
    let arguments =
        ["apply", "--server-side", "--prune", "--applyset=configmap/crds-set-shop", "-n", bench.namespace, "-f", "-"];
    bench.cluster.kubectl(&arguments, &json!(settings("theirs", "1")).to_string());
    let theirs = bench.api::<ConfigMap>().get("crds-set-shop").await.unwrap();
    assert_eq!(theirs.labels()["applyset.kubernetes.io/id"], record.labels()["applyset.kubernetes.io/id"]);
    assert_fails(bench.applier.apply(&bench.set().with(settings("a", "1"))).await, &["is not the record of a set"]);
    let other = Desired::named("other").in_namespace(bench.namespace).with(settings("theirs", "1"));
    assert_fails(bench.applier.apply(&other.adopt().force()).await, &["member of another set"]);
}

#[tokio::test]
async fn a_conflict_names_the_field_and_the_manager_until_it_is_forced() {
    let bench = Bench::new("set-conflict").await;
    let desired = bench.set().with(settings("a", "1")).with(settings("b", "1")).with(settings("c", "1"));
    bench.applier.apply(&desired).await.unwrap();
    for name in ["a", "c"] {
        bench.intrude::<ConfigMap>(name, json!({"data": {"mode": "2"}})).await;
    }
    for result in [bench.applier.plan(&desired).await, bench.applier.apply(&desired).await] {
        assert_fails(
            result,
            &["ConfigMap set-conflict/a: ", "ConfigMap set-conflict/c: ", ".data.mode", "\"intruder\""],
        );
    }
    let report = bench.applier.apply(&desired.force()).await.unwrap();
    assert_eq!(changes(&report), [("a", &Change::Updated), ("b", &Change::Unchanged), ("c", &Change::Updated)]);
}

#[tokio::test]
async fn what_exists_is_taken_only_on_request_and_never_from_another() {
    let bench = Bench::new("set-taking").await;
    let maps = bench.api::<ConfigMap>();
    let nobodys = maps.apply_object(&settings("nobodys", "1"), &by("deployer")).await.unwrap();
    maps.apply_object(&settings("child", "1").with_owner(&nobodys), &by("controller")).await.unwrap();
    bench
        .applier
        .apply(&Desired::named("other").in_namespace(bench.namespace).with(settings("member", "1")))
        .await
        .unwrap();
    let before = maps.list(&Default::default()).await.unwrap().items;

    let desired = bench.set().with_all(["nobodys", "child", "member"].map(|name| settings(name, "1"))).force();
    let refusals =
        ["child: it is a child of the ConfigMap \"nobodys\"", "member: it is a member of another set", "`adopt`"];
    assert_fails(bench.applier.plan(&desired).await, &refusals);
    assert_fails(bench.applier.apply(&desired).await, &refusals);
    let mut after = maps.list(&Default::default()).await.unwrap().items;
    after.retain(|it| it.name_any() != "crds-set-shop");
    assert_eq!(after, before);

    let report = assert_fails(bench.applier.apply(&desired.adopt()).await, &refusals[..2]);
    assert_eq!(report.outcomes[0].change, Change::Updated);
    assert_fails(
        Applier::new(bench.tapped.clone(), "rival").apply(&bench.set().with(settings("x", "1"))).await,
        &["\"deployer\""],
    );
}

#[tokio::test]
async fn fields_that_were_created_are_handed_over_and_can_be_removed() {
    let bench = Bench::new("set-handing").await;
    let (maps, created) = (bench.api::<ConfigMap>(), PostParams { field_manager: Some("old".into()), dry_run: false });
    for name in ["in-set", "alone"] {
        maps.create(&created, &settings(name, "1").with_label("stuck", "yes").with_finalizer("example.test/tidy"))
            .await
            .unwrap();
    }
    let desired = bench.set().with(settings("in-set", "2")).adopt().take_over_from("old");
    assert_eq!(bench.applier.plan(&desired).await.unwrap().outcomes[0].fields[0].path, "data.mode");
    let in_set = bench.applier.apply(&desired).await.unwrap().get::<ConfigMap>("in-set").unwrap().unwrap();
    bench.tap.take_writes();
    bench.applier.apply(&desired).await.unwrap();
    assert_eq!(bench.tap.take_writes(), [""; 0]);

    maps.hand_over("alone", "old", "old").await.unwrap();
    let alone = maps.apply_object(&settings("alone", "2"), &PatchParams::apply("old")).await.unwrap();
    for live in [in_set, alone] {
        assert_eq!(
            (live.labels().get("stuck"), live.finalizers().len(), &live.data),
            (None, 1, &settings("", "2").data)
        );
    }
}

#[tokio::test]
async fn two_sets_patch_one_object_and_release_only_their_own_fields() {
    let bench = Bench::new("set-patching").await;
    let original = bench.api().apply_object(&deployment("theirs", "shop:1"), &by("team")).await.unwrap();
    let sets = ["one", "two"].map(|name| Desired::named(name).in_namespace(bench.namespace).with(settings(name, "1")));
    for (set, label) in sets.iter().zip(["one", "two"]) {
        let patching = set.clone().patching(DeploymentPatch::new("theirs").with_label(label, "yes"));
        bench.applier.apply(&patching).await.unwrap();
        bench.tap.take_writes();
        bench.new_applier().apply(&patching).await.unwrap();
        assert_eq!(bench.tap.take_writes(), [""; 0]);
    }
    assert!(bench.applier.plan(&sets[0]).await.unwrap().to_string().contains("labels.one: \"yes\" → (none)"));
    assert_eq!(changes(&bench.applier.apply(&sets[0]).await.unwrap())[1], ("theirs", &Change::Released));
    let live = bench.api::<Deployment>().get("theirs").await.unwrap();
    assert!(live.labels().contains_key("two") && !live.labels().contains_key("one"));
    bench.applier.delete(&sets[1]).await.unwrap();
    let live = bench.api::<Deployment>().get("theirs").await.unwrap();
    assert_eq!(
        (live.labels(), live.annotations(), &live.spec),
        (original.labels(), original.annotations(), &original.spec)
    );

    assert_fails(bench.applier.apply(&sets[0].clone().patching(settings("absent", "1"))).await, &["never creates"]);
}

#[tokio::test]
async fn a_secret_is_skipped_and_mended_with_no_digest() {
    let bench = Bench::new("set-secret").await;
    let desired = |texts| {
        bench.set().force().with(from_value::<Secret>(json!({"metadata": {"name": "s"}, "stringData": texts})).unwrap())
    };
    let both = desired(json!({"a": "one", "b": "two"}));
    let live: Secret = bench.applier.apply(&both).await.unwrap().get("s").unwrap().unwrap();
    assert!(!json!(live.metadata.annotations).to_string().contains("digest"));
    bench.intrude::<Secret>("s", json!({"data": {"a": "eA=="}})).await;
    assert_eq!(bench.applier.apply(&both).await.unwrap().get::<Secret>("s").unwrap().unwrap().data, live.data);
    let fewer: Secret = bench.applier.apply(&desired(json!({"a": "one"}))).await.unwrap().get("s").unwrap().unwrap();
    assert_eq!(json!(fewer.data), json!({"a": "b25l"}));
}

#[tokio::test]
async fn what_the_server_rewrites_is_still_skipped() {
    let bench = Bench::new("set-rewritten").await;
    // The server adds tolerations to the atomic list.
    let spec = "{containers: [{name: c, image: i}], tolerations: [{operator: Exists, key: a}]}";
    let pod = &format!("{{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {spec}}}");
    bench.applier.apply(&bench.set().with(dynamic(pod))).await.unwrap();
    bench.tap.take_writes();
    bench.new_applier().apply(&bench.set().with(dynamic(pod))).await.unwrap();
    assert_eq!(bench.tap.take_writes(), [""; 0]);
}

#[tokio::test]
async fn members_that_cannot_be_applied_are_each_named() {
    let bench = Bench::new("set-unsound").await;
    bench.cluster.install([Kettle::crd()]).await;
    let desired = (bench.set().with(ConfigMap::default()).with(settings("twice", "1")).with(settings("twice", "2")))
        .with(dynamic("{apiVersion: nowhere.example.test/v1, kind: Ghost, metadata: {name: g}}"))
        .with(dynamic("{metadata: {name: untyped}}"))
        .with(KettlePatch::new("k").with_status(KettleStatusPatch::default().with_note("Hot.")));
    let reasons = ["no name", "holds it twice", "no kind Ghost", "no `apiVersion`", "apply_status"];
    assert_fails(bench.applier.apply(&desired).await, &reasons);
}

#[tokio::test]
async fn a_refusal_that_another_managers_item_causes_names_that_manager() {
    let bench = Bench::new("set-rekeyed").await;
    let service = crds::object!(Service { metadata: { name: "web" }, spec: { ports: [{ name: "http", port: 80 }] } });
    let desired = bench.set().with(service).force();
    bench.applier.apply(&desired).await.unwrap();
    bench.intrude::<Service>("web", json!({"spec": {"ports": [{"name": "http", "port": 81}]}})).await;
    let report = assert_fails(bench.applier.apply(&desired).await, &["Duplicate value", r#"written by "intruder""#]);
    assert_eq!(json!(report.get::<Service>("web").unwrap())["spec"]["ports"][0]["port"], 81);
}
