//! The validator on small schemas, with no server and no outside data.

mod crds;
mod limits;
mod releases;
mod reports;
mod rules;

use crds_validate::{KubeVersion, Reason, Validator, Violations};
use crds_validation_cases as cases;
use serde_json::{Value, json};

fn validator(spec: Value) -> Validator {
    Validator::new(&cases::crd_with_spec(spec), "v1").unwrap()
}

fn validate(schema: Value, spec: Value) -> Result<(), Violations> {
    validator(schema).validate(&cases::thing(json!({"spec": spec})))
}

/// The tables hold the verdicts of the release that the live tests run.
fn on_the_tested_release(verdict: Result<(), Violations>) -> Result<(), Violations> {
    verdict.or_else(|all| all.on(KubeVersion::V1_34))
}

#[test]
fn every_case_gets_the_servers_verdict() {
    let mut wrong = Vec::new();
    for case in cases::all() {
        let validator = Validator::new(&case.crd, "v1").unwrap();
        wrong.extend(validator.constraints().filter(|it| it.error.is_some()).map(|it| format!("{it:?}")));
        for trial in case.trials {
            let verdict = on_the_tested_release(match &trial.old {
                Some(old) => validator.validate_update(&trial.object, old),
                None => validator.validate(&trial.object),
            });
            let is_evasive = verdict.as_ref().is_err_and(|all| all.iter().all(|it| it.reason == Reason::NotChecked));
            if verdict.is_ok() != trial.accepted || is_evasive {
                wrong.push(format!("{}: {} gave {verdict:?}", case.name, trial.object));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_rule_at_an_edge_gets_the_servers_verdict() {
    for case in cases::rule_verdicts::all() {
        let verdict = Validator::new(&case.crd, "v1").unwrap().validate(&case.trials[0].object);
        assert_eq!(on_the_tested_release(verdict).is_ok(), case.trials[0].accepted, "{}", case.name);
        assert_eq!(crds_validate::validate_crd(&case.crd), Ok(()), "{}", case.name);
    }
}

#[test]
fn defaults_fill_in_from_the_top_down_and_keep_unknown_fields() {
    let validator = validator(json!({"type": "object", "default": {}, "properties": {
        "mode": {"type": "string", "default": "fast"},
        "kept": {"type": "string", "default": "kept", "nullable": true},
        "note": {"type": "string"},
        "absent": {"type": "object", "properties": {"times": {"type": "integer", "default": 3}}},
        "list": {"type": "array", "items": {"type": "integer", "default": 7}},
    }}));
    let defaulted = |mut object: Value| {
        validator.apply_defaults(&mut object);
        object
    };
    assert_eq!(defaulted(json!({})), json!({"spec": {"mode": "fast", "kept": "kept"}}));
    assert_eq!(
        defaulted(json!({"spec": {"mode": null, "kept": null, "note": null, "list": [null, 0], "new": null}})),
        json!({"spec": {"mode": "fast", "kept": null, "list": [7, 0], "new": null}}),
    );
}

#[test]
fn a_whole_float_is_an_integer_except_to_a_rule() {
    assert_eq!(validate(json!({"type": "integer"}), json!(1.0)), Ok(()));
    let ruled = json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self > 0"}]});
    assert_eq!(validate(ruled, json!(1.0)).unwrap_err()[0].reason, Reason::Invalid);
}

/// Servers take these in new CRDs from 1.35 on, so the tables cannot hold them.
#[test]
fn the_newer_list_functions_work() {
    for rule in [
        "self.distinct() == [3, 1] && self.sort() == [1, 3, 3] && self.slice(1, 3).reverse() == [3, 1]",
        "[self, [4]].flatten() == [3, 1, 3, 4] && lists.range(2) == [0, 1] && self.sortBy(x, -x) == [3, 3, 1]",
    ] {
        let schema =
            json!({"type": "array", "items": {"type": "integer"}, "x-kubernetes-validations": [{"rule": rule}]});
        assert_eq!(validate(schema, json!([3, 1, 3])), Ok(()));
    }
}

#[test]
fn nothing_is_added_to_the_finalizers_of_an_object_being_deleted() {
    let deleting = |finalizers: Value| {
        let metadata = json!({"name": "a", "deletionTimestamp": "2024-01-01T00:00:00Z", "finalizers": finalizers});
        cases::thing(json!({"metadata": metadata}))
    };
    let (validator, old) = (validator(json!({"type": "object"})), deleting(json!(["a/a", "a/b"])));
    assert_eq!(validator.validate_update(&deleting(json!(["a/b"])), &old), Ok(()));
    let violations = validator.validate_update(&deleting(json!(["a/c"])), &old).unwrap_err();
    assert_eq!((&*violations[0].field, violations[0].reason), ("metadata.finalizers", Reason::Forbidden));
}

#[test]
fn an_unchanged_huge_number_is_forgiven_however_it_is_written() {
    let [old, new] = [json!(u64::MAX as f64), json!(u64::MAX)].map(|spec| cases::thing(json!({"spec": spec})));
    assert_eq!(validator(json!({"type": "integer"})).validate_update(&new, &old), Ok(()));
}

#[test]
fn a_missing_version_is_named() {
    let error = Validator::new(&cases::crd(json!({})), "v2").unwrap_err();
    assert_eq!(error.to_string(), r#"the CRD has no version "v2""#);
}
