use std::collections::{BTreeMap, BTreeSet, HashMap};

use crds::object;
use serde_json::json;

use crate::*;

/// It must not hide the attributes of that name from the generated code.
mod diagnostic {}

crds::crd_types!("tests/fixtures/nesting.yaml");

#[test]
fn a_whole_list_or_map_converts_item_by_item() {
    let (owned, borrowed) = (vec!["a".to_owned()], vec!["a"]);
    let lists = [
        object!(SampleSpecPatch { tags: &owned }),
        object!(SampleSpecPatch { tags: &borrowed }),
        object!(SampleSpecPatch { tags: &owned[..] }),
        object!(SampleSpecPatch { tags: owned.iter() }),
        object!(SampleSpecPatch { tags: BTreeSet::from(["a"]) }),
        object!(SampleSpecPatch { tags: &Some(owned.clone()) }),
        object!(SampleSpecPatch { tags: Some(borrowed) }),
    ];
    assert_eq!(json!(lists), json!(vec![json!({ "tags": ["a"] }); lists.len()]));

    let limits = HashMap::from([("cpu".to_owned(), 1)]);
    let maps = [
        object!(SampleSpecPatch { limits: &limits }),
        object!(SampleSpecPatch { limits: [("cpu", 1)].into_iter() }),
        object!(SampleSpecPatch { limits: { ..&limits } }),
        object!(SampleSpecPatch { limits: Some(limits) }),
    ];
    assert_eq!(json!(maps), json!(vec![json!({ "limits": { "cpu": 1 } }); maps.len()]));

    let references = BTreeMap::from([("a", object!(SampleSpecRefsByName { name: "b" }))]);
    assert_eq!(json!(object!(SampleSpecPatch { refs_by_name: &references })), json!({ "refsByName": references }));
}

#[test]
fn generic_arguments_convert_as_they_do_for_a_setter() {
    fn spec(
        zone: impl Into<String>,
        tags: impl IntoIterator<Item = impl Into<String>>,
        ports: impl IntoIterator<Item = SampleSpecPorts>,
    ) -> SampleSpecPatch {
        object!(SampleSpecPatch { zone, tags, ports })
    }

    let built = spec("a", ["b"], [object!(SampleSpecPorts { port: 1, target: { name: "c" } })]);
    assert_eq!(
        json!(built),
        json!({ "zone": "a", "tags": ["b"], "ports": [{ "port": 1, "target": { "name": "c" } }] })
    );
}

#[test]
fn each_item_converts_by_itself_and_none_is_left_out() {
    const MEMORY: &str = "memory";
    let spec = object!(SampleSpecPatch {
        tags: ["a", "b".to_owned(), Some('c'), None::<&str>],
        limits: { "cpu": 1, (MEMORY): "1Gi", "gpu": None::<i32> },
    });
    assert_eq!(json!(spec), json!({ "tags": ["a", "b", "c"], "limits": { "cpu": 1, "memory": "1Gi" } }));
}

#[test]
fn a_spread_takes_whatever_iterates_and_looks_into_an_option() {
    let (some, none) = (Some(vec!["b".to_owned()]), None::<Vec<String>>);
    let spec = object!(SampleSpecPatch {
        tags: [
            "a",
            ..&some,
            ..&none,
            ..some.clone(),
            ..none,
            ..Some("c"),
            ..&["d"],
            ..(1..3).map(|n| n.to_string()),
            "e"
        ],
    });
    assert_eq!(json!(spec), json!({ "tags": ["a", "b", "b", "c", "d", "1", "2", "e"] }));
}

#[test]
fn the_last_entry_for_a_key_wins() {
    let (first, second) = (BTreeMap::from([("a", 1), ("b", 1)]), Some(BTreeMap::from([("b".to_owned(), 2)])));
    assert_eq!(
        json!(object!(SampleSpecPatch { limits: { "a": 0, ..&first, "b": 3 } }))["limits"],
        json!({ "a": 1, "b": 3 })
    );
    assert_eq!(json!(object!(SampleSpecPatch { limits: { ..first, ..&second } }))["limits"], json!({ "a": 1, "b": 2 }));
    assert_eq!(object!(BTreeMap<String, i64> { "a": 1, ..second }), BTreeMap::from([("a".into(), 1), ("b".into(), 2)]));
}

#[test]
fn lists_and_maps_nest() {
    let row = vec![3];
    let spec = object!(SampleSpecPatch { grid: [{ "a": [1, 2], "b": [], "c": &row }, {}] });
    assert_eq!(json!(spec), json!({ "grid": [{ "a": [1, 2], "b": [], "c": [3] }, {}] }));
    assert_eq!(object!(SampleSpecPatch { grid: &spec.grid }), spec);

    let nest = object!(Nest { rows: [["Up"], [], ["Down", "Up"]], groups: { "a": [{ name: "b" }] } });
    assert_eq!(json!(nest)["rows"], json!([["Up"], [], ["Down", "Up"]]));
    assert_eq!(json!(nest)["groups"], json!({ "a": [{ "name": "b" }] }));
    assert_eq!(object!(Nest { rows: vec![vec!["Up"], vec![], vec!["Down", "Up"]], groups: &nest.groups }), nest);
}

#[test]
fn none_is_null_where_items_are_nullable() {
    let spec = object!(SampleSpecPatch { gaps: [1, null, None, Some(2), &None::<i64>, ..[Some(3), None]] });
    assert_eq!(json!(spec), json!({ "gaps": [1, null, null, 2, null, 3, null] }));
    assert_eq!(object!(SampleSpecPatch { gaps: &spec.gaps }), spec);
    assert_eq!(json!(object!(SampleSpecPatch { gaps: vec![1] })), json!({ "gaps": [1] }));

    let nest = object!(Nest { slots: [{ name: "a", owner: null }, null], notes: { "a": "b", "c": null } });
    assert_eq!(json!(nest)["slots"], json!([{ "name": "a", "owner": null }, null]));
    assert_eq!(json!(nest)["notes"], json!({ "a": "b", "c": null }));
    assert_eq!(object!(Nest { slots: &nest.slots, notes: &nest.notes }), nest);
}
