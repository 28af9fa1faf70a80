//! One verdict for all releases of Kubernetes, and that of each.

use crds_validate::{KubeVersion, Reason, Validator, Violations, validate_crd};
use serde_json::json;

use crate::{cases, validate};

#[test]
fn every_difference_gets_each_releases_verdict() {
    let mut wrong = Vec::new();
    for case in cases::releases::all() {
        let (of_crd, of_object) =
            (validate_crd(&case.crd), Validator::new(&case.crd, "v1").unwrap().validate(&case.object));
        let letter = |version: &KubeVersion| {
            let on = |verdict: &Result<(), Violations>| verdict.clone().or_else(|all| all.on(*version));
            match (on(&of_crd), on(&of_object)) {
                (Err(faults), _) if faults.iter().any(|it| it.reason != Reason::Unsatisfiable) => 'c',
                (_, Err(_)) => 'r',
                (Ok(()), Ok(())) => 'a',
                (Err(_), Ok(())) => '!',
            }
        };
        let ours: String = KubeVersion::ALL.iter().map(letter).collect();
        if ours != case.verdicts {
            wrong.push(format!(
                "{ours} for {} in {}: {of_crd:?} {of_object:?}",
                case.verdicts, case.crd["spec"]["versions"]
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_violation_names_the_releases_unless_all_find_it() {
    let properties = json!({
        "count": {"type": "integer", "format": "int32"},
        "name": {"type": "string", "format": "k8s-short-name"},
        "size": {"type": "integer", "maximum": 9},
    });
    let spec = json!({"count": 3_000_000_000_u32, "name": "A", "size": 10});
    let all = validate(json!({"type": "object", "properties": properties}), spec).unwrap_err();
    let lines = [
        "spec.size: must be at most 9, but is 10",
        r#"spec.name: must have the format k8s-short-name, but is "A" (on Kubernetes 1.35, 1.36 and 1.37)"#,
        "spec.count: must fit an int32, but is 3000000000 (on Kubernetes 1.36 and 1.37)",
    ];
    assert_eq!(all.to_string(), lines.join("\n"));
    assert_eq!(all.on(KubeVersion::V1_35).unwrap_err().to_string(), lines[..2].join("\n"));
}

#[test]
fn a_crd_is_told_of_a_bound_that_refuses_every_value() {
    let faults = |items| validate_crd(&cases::crd_with_spec(json!({"type": "array", "items": items}))).unwrap_err();
    let too_wide = faults(json!({"type": "integer", "format": "int32", "maximum": u32::MAX}));
    assert_eq!(
        too_wide.to_string(),
        "spec.versions[0].schema.openAPIV3Schema.properties[spec].items.maximum: refuses every value, since 4294967295 \
         does not fit an int32 (on Kubernetes 1.36 and 1.37)"
    );
    assert_eq!((too_wide[0].reason, too_wide.clone().on(KubeVersion::V1_35)), (Reason::Unsatisfiable, Ok(())));
    for always in [json!({"type": "integer", "maximum": i64::MAX}), json!({"type": "integer", "multipleOf": 0.5})] {
        assert_eq!(faults(always).on(KubeVersion::V1_34).unwrap_err()[0].reason, Reason::Unsatisfiable);
    }
}

#[test]
fn a_release_is_named_as_people_and_servers_name_it() {
    for text in ["1.36", "v1.36", "1.36.2", "v1.36.2-eks-1"] {
        assert_eq!(text.parse(), Ok(KubeVersion::V1_36));
    }
    for text in ["", "1", "1.3", "1.33", "1.360", "1.38"] {
        let refusal = text.parse::<KubeVersion>().unwrap_err().to_string();
        assert_eq!(refusal, "the known releases of Kubernetes are 1.34, 1.35, 1.36 and 1.37");
    }
}
