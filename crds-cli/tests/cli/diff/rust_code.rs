//! Changes that look harmless in the schema, and what they do to the generated types.

use super::{assert_changes, changes, diff, with_spec};
use crate::fixtures::{crd, crd_with, widget};

fn object(fields: &str) -> String {
    format!("type: object, properties: {{{fields}}}")
}

#[test]
fn a_name_that_moves_breaks_rust_code() {
    assert_changes(&[
        (
            "type: string, enum: [trim]",
            "type: string, enum: [trim, Trim]",
            &["variant `Trim` now means \"Trim\", and \"trim\" is `TrimLower` !rust", "enum gains \"Trim\""],
        ),
        ("type: string, enum: [Trim]", "type: string, enum: [Trim, trim]", &["enum gains \"trim\""]),
        (
            "type: string, enum: [Trim, trim]",
            "type: string, enum: [trim]",
            &["enum loses \"Trim\" !rust !stored", "variant `TrimLower` is now `Trim` !rust"],
        ),
        (
            &object("a_b: {}"),
            &object("a_b: {}, aB: {}"),
            &["field `a_b` now means \"aB\", and \"a_b\" is `a_b_snake` !rust", "new field (any JSON)"],
        ),
        (
            &object("a: {nullable: true}"),
            &object("a: {nullable: true}, aNull: {}"),
            &["`with_a_null` is now `with_a_null_` !rust", "new field (any JSON)"],
        ),
        (
            &object("a: {properties: {b: {properties: {c: {properties: {d: {}}}}}}}"),
            &object("a: {properties: {b: {properties: {c: {properties: {d: {}}}}}}}, aB: {type: string, enum: [e]}"),
            &["type `WidgetSpecAB` is now `WidgetSpecABField` !rust", "new field (enum)"],
        ),
    ]);
}

#[test]
fn the_arguments_of_new_are_compared() {
    let required = |fields| format!("required: [a_b, a_b_c], {}", object(fields));
    assert_changes(&[(
        &required("a_b: {}, a_b_c: {}"),
        &required("a_b: {}, a_b_c: {}, aB: {}"),
        &[
            "`new` now takes (a_b_c, a_b), not (a_b, a_b_c) !rust",
            "field `a_b` now means \"aB\", and \"a_b\" is `a_b_snake` !rust",
            "new field (any JSON)",
        ],
    )]);
    assert_eq!(
        changes(
            &widget().replace("    spec: {", "    data: {"),
            &with_spec("{}\n            data: {properties: {size: {type: string}}}")
        ),
        ["`new` now takes (name, spec), not (name) !rust", "new field (any JSON)"]
    );
}

#[test]
fn a_type_that_changes_breaks_rust_code() {
    let list =
        |merging: &str| format!("type: array, {merging} items: {{required: [a, b], properties: {{a: {{}}, b: {{}}}}}}");
    let keyed = list("x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a],");
    assert_changes(&[
        (
            "type: object",
            &object("a: {}"),
            &["Rust type `BTreeMap<String, Value>` -> `WidgetSpec` !rust", "new field (any JSON)"],
        ),
        (
            "type: array, items: {type: string}",
            "type: array, items: {type: string, nullable: true}",
            &["Rust type `Vec<String>` -> `Vec<Option<String>>` !rust", "new nullable true"],
        ),
        (
            &format!("required: [a], {}", object("a: {}")),
            &format!("required: [a], {}", object("a: {default: 1}")),
            &["now an Option !rust", "new default 1"],
        ),
        (&list(""), &keyed, &["now merged by \"a\", not whole !rust !stored"]),
        (&keyed, &list(""), &["now merged whole, not by \"a\" !rust"]),
        (&keyed, &keyed.replace("[a]", "[a, b]"), &["now merged by \"a\", \"b\", not by \"a\" !rust"]),
        // Both are a map of JSON values.
        (
            "type: object, additionalProperties: true",
            "type: object, x-kubernetes-preserve-unknown-fields: true",
            &["type map -> free-form object", "new x-kubernetes-preserve-unknown-fields true"],
        ),
    ]);
}

#[test]
fn a_shared_type_that_splits_or_joins_is_reported_where_it_changed() {
    let peers = |source: &str, target: &str| {
        object(&format!(
            "source: {{properties: {{peer: {{{}}}}}}}, target: {{properties: {{peer: {{{}}}}}}}",
            object(source),
            object(target)
        ))
    };
    let (name, both) = ("name: {}", "name: {}, port: {}");
    let requirement = |more: &str| {
        let fields = "key: {type: string}, operator: {type: string}, values: {type: array, items: {type: string}}";
        format!("required: [key, operator], {}", object(&format!("{fields}, {more}")))
    };
    let new_field = "new field (any JSON)";
    assert_changes(&[
        (
            &peers(name, name),
            &peers(name, both),
            &["no longer the same type as `WidgetSpecSourcePeer` !rust", new_field],
        ),
        (
            &peers(name, name),
            &peers(both, name),
            &["no longer the same type as `WidgetSpecTargetPeer` !rust", new_field],
        ),
        (&peers(name, both), &peers(both, both), &["now the same type as `WidgetSpecTargetPeer` !rust", new_field]),
        (&peers(name, name), &peers(both, both), &[new_field]),
        (
            &object(name),
            &object("name: {}, more: {required: [a], properties: {a: {}}}"),
            &["its Patch is no longer the same type as `WidgetSpec` !rust", "new field (object)"],
        ),
        (
            &format!("x-kubernetes-map-type: atomic, {}", requirement("")),
            &format!("x-kubernetes-map-type: atomic, {}", requirement("port: {}")),
            &["no longer the same type as `crds::LabelSelectorRequirement` !rust", new_field],
        ),
    ]);
}

#[test]
fn kinds_in_one_call_bear_on_each_other() {
    let beside = |other: &str| format!("{}---\n{other}", widget());
    assert_eq!(
        changes(&beside(&crd("Gadget", "size")), &beside(&crd("Gadget", "port: {}, size"))),
        ["no longer the same type as `WidgetSpec` !rust", "new field (any JSON)"]
    );
    assert_eq!(
        changes(&widget(), &beside(&crd("WidgetSpec", "a"))),
        ["type `WidgetSpec` is now `WidgetSpecField` !rust", "new kind (v1)"]
    );
    diff(&widget(), &beside(&crd("WidgetList", "a")), "").exits(1).says("the macro now fails: two kinds need the name");

    // No one call can hold these two, but each has its own.
    let rival = |spec| beside(&crd_with("example.org", "Widget", spec));
    assert_eq!(changes(&rival("{type: string}"), &rival("{}")), ["type string -> any JSON !rust"]);
}

#[test]
fn a_kind_past_a_limit_is_still_compared() {
    let with_values = |count, field: &str| {
        let values = Vec::from_iter((0..count).map(|n| format!("v{n}"))).join(",");
        with_spec(&format!("{{{}}}", object(&format!("zone: {{type: string, enum: [{values}]}}, {field}"))))
    };
    assert_eq!(changes(&with_values(2001, "a: {}"), &with_values(2001, "")), ["field removed !rust !stored"]);
    diff(&with_values(2000, ""), &with_values(2001, ""), "").exits(1).says("has 2001 enum values");
}

#[test]
fn a_lost_conversion_breaks_rust_code() {
    assert_changes(&[(
        &object("key: {}, name: {}, optional: {}"),
        &object("key: {}, name: {}, optional: {}, namespace: {}"),
        &["no longer converts from and into k8s-openapi's `ConfigMapKeySelector` !rust", "new field (any JSON)"],
    )]);
}
