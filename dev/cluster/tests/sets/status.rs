//! `Applier::apply_status`, and a status in a set, beside other writers.

use crds::ConditionUpdate;
use kube::api::ApiResource;

use super::*;
use crate::conditions::{Flat, FlatPatch, Kettle, KettlePatch, KettleStatusPatch, holds};

async fn report(bench: &Bench, manager: &str, update: ConditionUpdate) -> Kettle {
    let api = bench.api::<Kettle>();
    let live = api.get("it").await.unwrap();
    api.apply_status(&KettlePatch::new("it").with_condition(&live, update), &by(manager)).await.unwrap()
}

#[tokio::test]
async fn a_stale_whole_object_or_extract_undoes_no_other_report() {
    let (bench, _) = Bench::with_object::<Kettle>("set-stale-status").await;
    let mut found = Vec::new();
    for is_extract in [false, true] {
        report(&bench, "heater", holds("Ready")).await;
        let stale = report(&bench, "deployer", holds("Audited").with_message(format!("{is_extract}"))).await;
        report(&bench, "heater", ConditionUpdate::new("Ready", false, "Cold")).await;
        let update = holds("Audited").with_message("Again.");
        if is_extract {
            let patch = stale.extract_status("deployer").unwrap().with_condition(&stale, update);
            bench.applier.apply_status(&stale, &patch).await.unwrap();
        } else {
            let mut whole = stale.clone();
            whole.set_condition(update);
            bench.applier.apply_status(&stale, &whole).await.unwrap();
        }
        found.push(bench.api::<Kettle>().get("it").await.unwrap().condition("Ready").unwrap().status.to_owned());
    }
    assert_eq!(found, ["False", "False"]);
}

#[tokio::test]
async fn a_cache_without_managed_fields_loses_no_other_report() {
    let (bench, _) = Bench::with_object::<Kettle>("set-stripped").await;
    report(&bench, "heater", holds("Ready")).await;
    let mut live = report(&bench, "deployer", holds("Audited")).await;
    live.metadata.managed_fields = None;
    let note = KettlePatch::default().with_status(KettleStatusPatch::default().with_note("Hi."));
    bench.applier.apply_status(&live, &note).await.unwrap();
    let live = bench.api::<Kettle>().get("it").await.unwrap();
    assert!(live.condition("Ready").is_some(), "{}", json!(live.status));
}

mod narrow {
    use serde::{Deserialize, Serialize};

    #[derive(Clone, Debug, Default, Deserialize, kube::CustomResource, schemars::JsonSchema, Serialize)]
    #[kube(group = "home.example.test", version = "v1", kind = "Kettle", namespaced, status = "Status")]
    pub struct Spec {}

    #[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema, Serialize)]
    pub struct Status {
        pub conditions: Vec<Condition>,
    }

    #[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema, Serialize)]
    pub struct Condition {
        pub r#type: String,
        pub status: String,
    }

    #[derive(Clone, Debug, Default, Deserialize, kube::CustomResource, schemars::JsonSchema, Serialize)]
    #[kube(group = "fleet.example.test", version = "v1", kind = "Fleet", namespaced, status = "FleetStatus")]
    pub struct FleetSpec {}

    #[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema, Serialize)]
    #[serde(default)]
    pub struct FleetStatus {
        pub nodes: std::collections::BTreeMap<String, Node>,
        pub parents: Vec<String>,
    }

    #[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema, Serialize)]
    pub struct Node {
        pub phase: String,
        pub conditions: Vec<Condition>,
    }
}

#[tokio::test]
async fn a_narrower_type_leaves_other_reports_whole() {
    let (bench, _) = Bench::with_object::<Kettle>("set-narrow").await;
    report(&bench, "heater", holds("Ready").with_message("Hot.")).await;
    let (live, mut patch) =
        (bench.api::<narrow::Kettle>().get("it").await.unwrap(), narrow::Kettle::new("it", narrow::Spec {}));
    patch.status = Some(narrow::Status {
        conditions: vec![narrow::Condition { r#type: "Audited".into(), status: "True".into() }],
    });
    bench.applier.apply_status(&live, &patch).await.unwrap();
    let live = bench.api::<Kettle>().get("it").await.unwrap();
    assert_eq!(live.condition("Ready").unwrap().message, Some("Hot."), "{}", json!(live.status));
}

#[tokio::test]
async fn a_status_is_not_dropped_after_the_kind_gains_the_subresource() {
    let bench = Bench::new("set-gaining").await;
    let mut crd = json!(Flat::crd().named("flats.gaining.example.test"));
    crd["spec"]["group"] = "gaining.example.test".into();
    bench.cluster.install([from_value(crd.clone()).unwrap()]).await;
    let flat = |more: &str| {
        dynamic(&format!("{{apiVersion: gaining.example.test/v1, kind: Flat, metadata: {{name: it}}, {more}}}"))
    };
    bench.applier.apply(&bench.set().with(flat(""))).await.unwrap();
    let kind = ApiResource {
        group: "gaining.example.test".into(),
        api_version: "gaining.example.test/v1".into(),
        ..ApiResource::erase::<Flat>(&())
    };
    let api = Api::<DynamicObject>::namespaced_with(bench.cluster.client.clone(), bench.namespace, &kind);
    let read = async || api.get("it").await.unwrap();
    for r#type in ["One", "Two"] {
        let status = flat(&format!("status: {{conditions: [{{type: {type}, status: 'True'}}]}}"));
        assert!(bench.applier.apply_status(&read().await, &status).await.unwrap());
        assert!(crds::has_condition(r#type)(Some(&read().await)));
        crd["spec"]["versions"][0]["subresources"] = json!({"status": {}});
        crds::install_crds(&bench.cluster.client, [from_value(crd.clone()).unwrap()], &by("helm")).await.unwrap();
    }
}

#[tokio::test]
async fn our_own_report_goes_back_and_forth_while_the_cache_lags() {
    let (bench, _) = Bench::with_object::<Kettle>("set-wavering").await;
    let stale = report(&bench, "deployer", holds("Ready")).await;
    for (update, status) in [(ConditionUpdate::new("Ready", false, "Cold"), "False"), (holds("Ready"), "True")] {
        assert!(
            bench.applier.apply_status(&stale, &KettlePatch::default().with_condition(&stale, update)).await.unwrap()
        );
        assert_eq!(bench.api::<Kettle>().get("it").await.unwrap().condition("Ready").unwrap().status, status);
    }
}

#[tokio::test]
async fn a_cache_that_lags_does_not_move_the_time_of_a_transition() {
    let (bench, stale) = Bench::with_object::<Kettle>("set-stale-time").await;
    let since = |time: &str, message: &str| -> KettlePatch {
        let ready = json!({"type": "Ready", "status": "True", "reason": "Fine", "message": message, "lastTransitionTime": time});
        from_value(json!({"status": {"conditions": [ready]}})).unwrap()
    };
    let (first, later) = ("2026-01-01T00:00:00Z", "2026-01-01T00:00:01Z");
    let read = async || bench.api::<Kettle>().get("it").await.unwrap();
    assert!(bench.applier.apply_status(&stale, &since(first, "Hot.")).await.unwrap());
    bench.tap.take_requests();

    assert!(!bench.applier.apply_status(&stale, &since(later, "Hot.")).await.unwrap());
    assert_eq!(bench.tap.take_requests(), [""; 0]);
    assert!(!bench.new_applier().apply_status(&stale, &since(later, "Hot.")).await.unwrap(), "in another process");
    assert!(bench.applier.apply_status(&stale, &since(later, "Boiling.")).await.unwrap());
    assert_eq!(json!(read().await.status), json!(since(first, "Boiling.").status));

    // Whoever has seen the stored time means the other.
    assert!(bench.applier.apply_status(&read().await, &since(later, "Boiling.")).await.unwrap());
    assert_eq!(read().await.condition("Ready").unwrap().last_transition_time, Some(later));
}

#[tokio::test]
async fn a_sole_writer_can_drop_parts_of_its_status() {
    let bench = Bench::new("set-fleet").await;
    bench.cluster.install([<narrow::Fleet as kube::CustomResourceExt>::crd()]).await;
    let api = bench.api::<narrow::Fleet>();
    let fleet = |status: Value| narrow::Fleet {
        status: from_value(status).unwrap(),
        ..narrow::Fleet::new("it", narrow::FleetSpec {})
    };
    api.apply_object(&fleet(Value::Null), &by("user")).await.unwrap();
    let node = json!({"phase": "Up", "conditions": [{"type": "Ready", "status": "True"}]});
    for status in
        [json!({"nodes": {"a": node, "b": node}, "parents": ["x"]}), json!({"nodes": {"a": node}, "parents": []})]
    {
        assert!(bench.applier.apply_status(&api.get("it").await.unwrap(), &fleet(status.clone())).await.unwrap());
        assert_eq!(json!(api.get("it").await.unwrap().status), status);
    }
}

#[tokio::test]
async fn a_patch_in_a_set_keeps_the_conditions_of_others_also_when_it_is_released() {
    let (bench, live) = Bench::with_object::<Flat>("set-flat").await;
    let api = bench.api::<Flat>();
    let live = api.apply(&FlatPatch::new("it").with_condition(&live, holds("Ready")), &by("heater")).await.unwrap();
    let desired = bench.set().force().patching(FlatPatch::new("it").with_condition(&live, holds("Audited")));
    bench.applier.apply(&desired).await.unwrap();
    assert!(api.get("it").await.unwrap().condition("Audited").is_some());
    assert_eq!(changes(&bench.applier.delete(&desired).await.unwrap()), [("it", &Change::Released)]);
    assert!(api.get("it").await.unwrap().condition("Ready").is_some());
}
