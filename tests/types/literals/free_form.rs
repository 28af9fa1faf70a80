use std::collections::BTreeMap;

use crds::object;
use k8s_openapi::api::apps::v1::ControllerRevision;
use serde_json::{Value, json};

use crate::*;

#[test]
fn plain_json_is_taken_as_it_is() {
    let spec = object!(SampleSpecPatch {
        values: { "a": [1, -2.5, "x", true, null, [], {}, { "b": null }], "large": 5_000_000_000, "none": null },
        anything: [[1], { "a": 18446744073709551615u64 }],
        untyped: "text",
        misspelt: null,
    });
    let expected = json!({
        "values": { "a": [1, -2.5, "x", true, null, [], {}, { "b": null }], "large": 5_000_000_000_i64, "none": null },
        "anything": [[1], { "a": u64::MAX }],
        "untyped": "text",
        "misspelt": null,
    });
    assert_eq!(json!(spec), expected);
}

#[test]
fn an_expression_in_it_is_anything_that_serializes() {
    let (name, labels) = ("shop".to_owned(), BTreeMap::from([("a", "b")]));
    let (reference, unset) = (object!(SampleSpecAtomicRef { name: &name }), None::<String>);
    let spec = object!(SampleSpecPatch {
        anything: {
            "name": &name,
            (&name): { "ref": &reference, ..&labels },
            "list": [name.len(), ..labels.keys(), &unset],
            "set": &Some(1),
            "unset": unset,
            "json": json!({ "a": null }),
            "null": Value::Null,
        },
        values: &labels,
        untyped: reference,
    });
    let anything = json!({
        "name": "shop",
        "shop": { "ref": { "name": "shop" }, "a": "b" },
        "list": [4, "a"],
        "set": 1,
        "json": { "a": null },
        "null": null,
    });
    assert_eq!(json!(spec), json!({ "anything": anything, "values": labels, "untyped": { "name": "shop" } }));
    assert_eq!(
        object!(SampleSpecPatch { anything: &spec.anything, values: &spec.values, untyped: &spec.untyped }),
        spec
    );
}

#[test]
fn the_free_form_types_of_k8s_openapi_take_json_too() {
    let revision = object!(ControllerRevision {
        metadata: { managed_fields: [{ fields_v1: { "f:data": {} } }] },
        data: { "a": [1] },
    });
    assert_eq!(json!(revision)["metadata"], json!({ "managedFields": [{ "fieldsV1": { "f:data": {} } }] }));
    assert_eq!(json!(revision)["data"], json!({ "a": [1] }));
    assert_eq!(object!(ControllerRevision { data: json!({ "a": [1] }) }).data, revision.data);
}

#[test]
fn a_literal_can_be_as_deep_as_its_limit() {
    macro_rules! nest {
        ($value:tt) => { object!(SampleSpecPatch { anything: [$value] }) };
        ($value:tt $level:tt $($levels:tt)*) => { nest!([[{ "a": [[{ "a": [[{ "a": $value }]] }]] }]] $($levels)*) };
    }

    let spec = nest!(1 a b c d e f g h i j k l m n);
    let depth = std::iter::successors(spec.anything.as_ref(), |json| json.get(0).or(json.get("a"))).count();
    assert_eq!(depth, 128);
}
