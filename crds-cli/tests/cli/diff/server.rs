//! Changes that leave the Rust types alone, but not what the server does.

use super::{assert_changes, changes};
use crate::fixtures::widget;

const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields: true";

#[test]
fn a_new_constraint_is_found_wherever_it_stands() {
    let map = "type: object, additionalProperties: {type: string}";
    let either = "x-kubernetes-int-or-string: true";
    assert_changes(&[
        (map, &format!("{map}, required: [a]"), &["now required !stored"]),
        (PRESERVE, &format!("{PRESERVE}, properties: {{a: {{maxLength: 1}}}}"), &["new field (any JSON) !stored"]),
        (PRESERVE, &format!("{PRESERVE}, items: {{maxLength: 1}}"), &["new maxLength 1 !stored"]),
        (either, &format!("{either}, anyOf: [{{minimum: 1}}]"), &["new anyOf [{\"minimum\":1}] !stored"]),
        (either, &format!("{either}, anyOf: [{{type: integer}}, {{type: string}}]"), &[]),
        ("type: object", "type: object, additionalProperties: false", &["new additionalProperties false !stored"]),
        (
            "type: string, enum: [a]",
            "type: string, enum: [a], format: date-time",
            &["new format \"date-time\" !stored"],
        ),
        (
            &format!("type: array, {PRESERVE}, items: {{properties: {{a: {{}}}}}}"),
            &format!("type: array, {PRESERVE}, items: {{properties: {{a: {{}}, b: {{}}}}}}"),
            &["new field (any JSON) !stored"],
        ),
    ]);
    let metadata = |schema: &str| format!("{}            metadata: {schema}\n", widget());
    assert_eq!(changes(&widget(), &metadata("{type: object}")), [""; 0]);
    assert_eq!(
        changes(&widget(), &metadata("{type: object, properties: {name: {type: string, maxLength: 9}}}")),
        ["new maxLength 9 !stored"]
    );
}

#[test]
fn junctors_are_compared_without_their_order() {
    let (a, b) = ("{required: [a]}", "{required: [b, c]}");
    assert_changes(&[
        (&format!("oneOf: [{a}, {b}]"), &format!("oneOf: [{{required: [c, b]}}, {a}]"), &[]),
        (&format!("not: {{anyOf: [{a}, {b}]}}"), &format!("not: {{anyOf: [{b}, {a}]}}"), &[]),
        (&format!("oneOf: [{b}]"), &format!("oneOf: [{a}, {b}]"), &[r#"oneOf gains [{"required":["a"]}] !stored"#]),
        (&format!("anyOf: [{b}]"), &format!("anyOf: [{a}, {b}]"), &[r#"anyOf gains [{"required":["a"]}]"#]),
        (&format!("anyOf: [{a}, {b}]"), &format!("anyOf: [{b}]"), &[r#"anyOf loses [{"required":["a"]}] !stored"#]),
        (&format!("allOf: [{a}, {b}]"), &format!("allOf: [{b}]"), &[r#"allOf loses [{"required":["a"]}]"#]),
    ]);
}

#[test]
fn every_part_of_a_rule_is_compared() {
    let rule = |rule: &str, rest: &str| format!("x-kubernetes-validations: [{{rule: {rule:?}, message: odd, {rest}}}]");
    assert_changes(&[
        (&rule("a && b", ""), &rule("a &&\n  b", ""), &[]),
        (&rule("a == 'b c'", ""), &rule("a == 'b  c'", ""), &["rule rewritten: odd !stored"]),
        (&rule("a // b\n&& c", ""), &rule("a // b && c", ""), &["rule rewritten: odd !stored"]),
        (&rule("a", ""), &rule("a", "optionalOldSelf: true"), &["rule gains optionalOldSelf: odd !stored"]),
        (&rule("a", ""), &rule("a", "fieldPath: .b"), &["rule reports its failure differently: odd"]),
    ]);
}

#[test]
fn a_default_or_a_wider_type_matters_where_a_constraint_sees_it() {
    let object = |constraint: &str, b: &str| format!("{constraint}, properties: {{a: {{}}, b: {{{b}}}}}");
    let (one, rule) =
        ("oneOf: [{required: [a]}, {required: [b]}]", "x-kubernetes-validations: [{rule: self.b < self.a}]");
    let other_rule = "x-kubernetes-validations: [{rule: self.a > 0}]";
    assert_changes(&[
        (&object(one, ""), &object(one, "default: 1"), &["new default 1 !stored"]),
        (&object(rule, "default: 1"), &object(rule, ""), &["default 1 removed !stored"]),
        (&object(other_rule, ""), &object(other_rule, "default: 1"), &["new default 1"]),
        (
            &object(rule, "type: string, format: date-time"),
            &object(rule, "type: string"),
            &["type date-time -> string !rust !stored"],
        ),
    ]);
}

#[test]
fn every_setting_of_a_kind_or_a_version_is_compared() {
    let named = |setting: &str| widget().replace("kind: Widget,", &format!("kind: Widget, {setting},"));
    let kind = |setting: &str| widget().replace("  scope:", &format!("  {setting}\n  scope:"));
    let version = |setting: &str| widget().replace("      served:", &format!("      {setting}\n      served:"));
    let scale = "subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a}}";
    let cases = [
        (named("shortNames: [w]"), "new short names w", "short names w removed"),
        (named("categories: [all]"), "new categories all", "categories all removed"),
        (named("singular: one"), "singular widget -> one", "singular one -> widget"),
        (kind("conversion: {strategy: Webhook}"), "conversion None -> Webhook", "conversion Webhook -> None"),
        (
            kind("preserveUnknownFields: true"),
            "new preserveUnknownFields true",
            "preserveUnknownFields true removed !stored",
        ),
        (
            version("selectableFields: [{jsonPath: .spec.size}]"),
            "now selectable: .spec.size",
            "no longer selectable: .spec.size !rust",
        ),
        (
            version(scale),
            "new scale subresource (.spec.a, .status.a) !stored",
            "scale subresource (.spec.a, .status.a) removed !rust",
        ),
        (
            version("subresources: {status: {}}"),
            "status is now a subresource, so ordinary writes drop it !rust",
            "status is no longer a subresource !rust",
        ),
        (
            version("additionalPrinterColumns: [{name: Size, type: string, jsonPath: .spec.size}]"),
            "printer columns \"Size\" added",
            "printer columns \"Size\" removed",
        ),
    ];
    for (with_setting, gained, lost) in cases {
        assert_eq!(changes(&widget(), &with_setting), [gained]);
        assert_eq!(changes(&with_setting, &widget()), [lost]);
    }
}
