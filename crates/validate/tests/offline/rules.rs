//! The check of a new CRD's rules, and what becomes of objects under rules that fail it.

use crds_validate::{Reason, validate_crd};
use serde_json::json;

use crate::cases::rule_definitions::{self, Definition};
use crate::validate;

#[test]
fn every_definition_has_the_faults_in_its_table() {
    let mut wrong = Vec::new();
    for Definition { name, crd, faults } in rule_definitions::all() {
        let found: Vec<_> = crate::on_the_tested_release(validate_crd(&crd))
            .err()
            .into_iter()
            .flatten()
            .map(|it| it.to_string())
            .collect();
        if found.len() != faults.len() || found.iter().zip(&faults).any(|(found, fault)| !found.contains(fault)) {
            wrong.push(format!("{name} gave {found:#?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_rule_that_does_not_type_check_passes_no_object() {
    for rule in ["!has(self.replcas) || self.replcas < 5", "true || self.replicas == 'a'", "true || [1, 'a'] == []"] {
        let properties = json!({"replicas": {"type": "integer"}});
        let schema = json!({"type": "object", "properties": properties, "x-kubernetes-validations": [{"rule": rule}]});
        assert_eq!(validate(schema, json!({"replicas": 99})).unwrap_err()[0].reason, Reason::NotChecked, "{rule}");
    }
}

#[test]
fn one_text_is_checked_against_each_schema_that_has_it() {
    let ruled = |ty| json!({"type": ty, "x-kubernetes-validations": [{"rule": "true || self > 0"}]});
    let schema = json!({"type": "object", "properties": {"count": ruled("integer"), "name": ruled("string")}});
    let violations = validate(schema, json!({"count": 1, "name": "a"})).unwrap_err();
    assert_eq!(violations.iter().map(|it| &*it.field).collect::<Vec<_>>(), ["spec.name"]);
}

#[test]
fn a_rule_that_fails_to_evaluate_keeps_its_message() {
    let rule = json!({"rule": "self.min < 5", "message": "min must be small"});
    let schema =
        json!({"type": "object", "properties": {"min": {"type": "integer"}}, "x-kubernetes-validations": [rule]});
    let violations = validate(schema, json!({})).unwrap_err();
    assert_eq!(violations.to_string(), "spec: min must be small (no such key: min, in the rule: self.min < 5)");
}
