//! The verdict on a CRD itself.

use crds_validate::{Reason, ignored_keywords, validate_crd, validate_crd_text};
use serde_json::json;

use crate::cases::crds::{all, changed};

const FIELD: &str = "spec.versions[0].schema.openAPIV3Schema.properties[spec].properties[a]";

#[test]
fn every_definition_gets_the_servers_verdict_and_blames_its_fault() {
    let mut wrong = Vec::new();
    for case in all() {
        let verdict = crate::on_the_tested_release(validate_crd(&case.crd));
        let is_right = match (&verdict, &case.blamed) {
            (Err(violations), Some(field)) => violations.iter().any(|it| it.field.ends_with(field)),
            (verdict, blamed) => verdict.is_ok() && blamed.is_none(),
        };
        if !is_right {
            wrong.push(format!("{} gave {verdict:?}", case.change));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_misspelt_keyword_gets_a_suggestion_even_where_the_server_ignores_it() {
    let crd = changed(&json!({"field": {"type": "array", "maxitems": 1, "items": {"type": "object", "requried": []}}}));
    let refused = validate_crd(&crd).unwrap_err();
    assert_eq!(refused.to_string(), format!(r#"{FIELD}.maxitems: unknown field; did you mean "maxItems"?"#));
    let ignored: Vec<_> = ignored_keywords(&crd).iter().map(ToString::to_string).collect();
    assert_eq!(ignored, [format!(r#"{FIELD}.items.requried: unknown field; did you mean "required"?"#)]);
}

#[test]
fn a_schema_that_all_versions_share_is_reported_once() {
    let mut crd = changed(&json!({"field": {}, "second": {}}));
    crd["spec"]["versions"][1]["schema"] = crd["spec"]["versions"][0]["schema"].clone();
    assert_eq!(validate_crd(&crd).unwrap_err().len(), 1);
}

#[test]
fn a_text_is_read_as_kubectl_reads_it() {
    let text = |field: &str| {
        let crd = changed(&json!({"field": "FIELD"})).to_string().replace("\"FIELD\"", field);
        format!("kind: Namespace\n---\n{crd}\n")
    };
    assert_eq!(validate_crd_text(&text("{type: string, default: 'off', maxLength: 3.0}")), Ok(()));
    let refused = validate_crd_text(&text("{type: string, default: off}")).unwrap_err();
    assert_eq!(refused.to_string(), format!("{FIELD}.default: must be a string, but is false"));
    for unusable in ["kind: Namespace", "a: ["] {
        assert_eq!(validate_crd_text(unusable).unwrap_err()[0].reason, Reason::NotChecked);
    }
}

#[test]
fn the_deepest_definition_fits_the_stack() {
    let nested = |levels| {
        let deepest = json!({"type": "string", "default": "a"});
        changed(&json!({"field": (0..levels).fold(deepest, |items, _| json!({"type": "array", "items": items}))}))
    };
    assert_eq!(validate_crd(&nested(118)), Ok(()));
    assert_eq!(validate_crd(&nested(119)).unwrap_err()[0].reason, Reason::NotChecked);
}
