//! The corners of server-side apply that real objects seldom reach, on the offline tests' own CRD.

use crds::prelude::*;
use crds_cluster_tests::Cluster;
use kube::Api;
use kube::api::PatchParams;
use serde_json::{Value, from_value, json};

crds::crd_types!("../../tests/apply/gadget.yaml");

mod older {
    crds::crd_types!("../../tests/apply/older.yaml");
}

/// A spec with a value of every shape.
pub fn gadget_spec() -> Value {
    json!({
        "size": 2,
        "ratio": 0.5,
        "surge": "25%",
        "note": null,
        "mode": "Fast",
        "args": ["b", "a"],
        "tags": ["x", "y"],
        "codes": [404, 503],
        "limits": {"cpu": "1", "f:odd.key": "2", "unset": null},
        "selector": {"app": "shop"},
        "ports": [{"port": 53, "protocol": "UDP"}, {"port": 53, "name": "dns"}],
        "zones": {"east": {"weight": 1}, "west": {}},
        "options": {},
        "config": {"list": [1, {"a": null}], "map": {"empty": {}, "null": null, "none": []}},
        "open": {"known": "a", "extra": {"deep": [1]}},
        "template": {"apiVersion": "v1", "kind": "Pod", "metadata": {"labels": {"a": "b"}, "finalizers": ["example.com/a"]}},
    })
}

fn patch(spec: Value) -> GadgetPatch {
    GadgetPatch::new("one").in_namespace("default").with_spec(from_value(spec).unwrap())
}

async fn gadgets() -> (Cluster, Api<Gadget>) {
    let cluster = Cluster::with([Gadget::crd()]).await;
    let api = Api::default_namespaced(cluster.client.clone());
    (cluster, api)
}

#[tokio::test]
async fn each_manager_gets_back_what_it_applied() {
    let (_cluster, api) = gadgets().await;
    let first = patch(gadget_spec()).with_finalizer("example.com/first").with_annotation("by", "first");
    let owner = api.apply(&first, &PatchParams::apply("first")).await.unwrap();
    let second = patch(json!({
        "size": 2,
        "tags": ["z"],
        "ports": [{"port": 53, "protocol": "UDP", "name": "udp"}],
        "zones": {"west": {"weight": 2}},
        "options": {"verbose": true},
        "config": {"map": {"empty": {"filled": 1}}},
        "template": {"metadata": {"finalizers": ["example.com/b"]}},
    }));
    let second = second.with_finalizer("example.com/second").with_owner(&owner);
    let live = api.apply(&second, &PatchParams::apply("second")).await.unwrap();

    for (manager, applied) in [("first", first), ("second", second)] {
        assert_eq!(live.extract(manager).unwrap().without_preconditions(), applied);
        let again = api.apply(&applied, &PatchParams::apply(manager)).await.unwrap();
        assert_eq!(again.metadata.resource_version, live.metadata.resource_version);
    }
    let older: older::Gadget = from_value(json!(live)).unwrap();
    assert_eq!(json!(older.extract("second").unwrap()), json!(live.extract("second").unwrap()));

    // Or the next test could not remove the definition.
    let mut deletable = live.clone();
    deletable.metadata.finalizers = None;
    api.merge(&live, &deletable, &PatchParams::default()).await.unwrap();
}

#[tokio::test]
async fn text_survives_the_yaml_parser_that_reads_an_apply() {
    let (_cluster, api) = gadgets().await;
    let characters = ('\0'..='\u{ff}').chain(['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}', '🦀']);
    let texts = characters.map(|character| format!("a {character} b")).chain(["<<", "on", "0755"].map(String::from));
    let spec = GadgetSpecPatch::default().with_limits(texts.map(|text| (text.clone(), Some(text))));
    let applied = GadgetPatch::new("one").in_namespace("default").with_spec(spec);
    let live = api.apply(&applied, &PatchParams::apply("writer")).await.unwrap();
    assert_eq!(live.extract("writer").unwrap().without_preconditions(), applied);
}
