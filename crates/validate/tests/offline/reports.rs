//! What a refusal says.

use crds_validate::{Reason, Step};
use serde_json::{Value, json};

use crate::validate;

fn report(schema: Value, spec: Value) -> String {
    validate(schema, spec).unwrap_err().to_string()
}

#[test]
fn every_violation_is_listed() {
    let schema = json!({"type": "object", "required": ["name"], "properties": {
        "name": {"type": "string"},
        "hostname": {"type": "string"},
        "mode": {"type": "string", "enum": ["fast", "safe"]},
        "ports": {"type": "array", "x-kubernetes-list-type": "set", "items": {"type": "integer", "minimum": 1}},
    }});
    let spec = json!({"hostName": "a", "mode": "slow", "ports": [0, 80, 80, "x"], "zone": "b"});
    let expected = r#"spec.hostName: unknown field; did you mean "hostname"?
spec.zone: unknown field
spec.mode: must be one of "fast", "safe", but is "slow"
spec.ports[0]: must be at least 1, but is 0
spec.ports[3]: must be an integer, but is "x"
spec.name: required
spec.ports[2]: repeats item 1: 80"#;
    assert_eq!(report(schema, spec), expected);
}

#[test]
fn a_rule_gives_its_message_reason_and_field() {
    let schema = json!({
        "type": "object",
        "properties": {"size": {"type": "integer"}, "map": {"type": "object", "additionalProperties": {"type": "integer"}}},
        "x-kubernetes-validations": [
            {"rule": "self.size < 0"},
            {"rule": "false", "message": "plain", "fieldPath": ".map['a.b']", "reason": "FieldValueForbidden"},
            {"rule": "false", "message": "unused", "messageExpression": "'size ' + string(self.size)"},
            {"rule": "false", "message": "fallback", "messageExpression": "string(self.map.absent)"},
            {"rule": "size(self.map) > 0"},
        ],
    });
    let violations = validate(schema, json!({"size": 3})).unwrap_err();
    let expected = "spec: failed rule: self.size < 0
spec.map[a.b]: plain
spec: size 3
spec: fallback
spec: no such key: map, in the rule: size(self.map) > 0";
    assert_eq!(violations.to_string(), expected);
    assert_eq!(violations[1].reason, Reason::Forbidden);
    assert_eq!(violations[1].path, ["spec", "map", "a.b"].map(|key| Step::Key(key.to_owned())));
}

#[test]
fn rules_wait_for_a_sound_structure() {
    let schema = json!({"type": "object", "required": ["a"], "x-kubernetes-validations": [{"rule": "false"}]});
    let reasons: Vec<_> = validate(schema, json!({})).unwrap_err().iter().map(|it| it.reason).collect();
    assert_eq!(reasons, [Reason::Required, Reason::NotChecked]);
}

#[test]
fn what_cannot_be_evaluated_is_never_a_pass() {
    for schema in [
        json!({"type": "string", "x-kubernetes-validations": [{"rule": "self.isFromTheFuture()"}]}),
        json!({"type": "string", "x-kubernetes-validations": [{"rule": "self =="}]}),
        json!({"type": "string", "pattern": "(?=a)"}),
        json!({"type": "string", "not": {"pattern": "("}}),
    ] {
        let violations = validate(schema.clone(), json!("a")).unwrap_err();
        assert_eq!((&*violations[0].field, violations[0].reason), ("spec", Reason::NotChecked), "{schema}");
    }
}

#[test]
fn foreign_text_cannot_drive_a_terminal() {
    assert_eq!(report(json!({"type": "object"}), json!({"a\u{1b}[2J\n": 1})), r"spec.a\u{1b}[2J\n: unknown field");
}

#[test]
fn the_values_of_an_embedded_secret_are_withheld() {
    let values =
        json!({"type": "object", "additionalProperties": {"type": "string", "pattern": "^a", "format": "byte"}});
    let text = json!({"type": "string"});
    let schema = json!({"type": "object", "properties": {"kind": text, "data": values}});
    let spec = |kind| json!({"kind": kind, "data": {"password": "hunter2", "pin": 271828}});
    let expected = "spec.data.password: must match '^a'
spec.data.password: must have the format byte
spec.data.pin: must be a string, but is a number";
    assert_eq!(report(schema.clone(), spec("Secret")), expected);
    assert!(report(schema, spec("Other")).contains("271828"));
}
