use std::collections::BTreeMap;

use crds::k8s_openapi::List;
use crds::k8s_openapi::api::core::v1::Secret;
use crds::serde_json::{Value, json};
use crds::{from_yaml, from_yaml_documents, to_yaml, to_yaml_documents};

use crate::{Gadget, GadgetPatch, GadgetSpec};

#[test]
fn the_layout_is_kubectls_with_the_header_first() {
    let object = json!({
        "data": {"script": "set -e\n\n\trun\n", "on": "no", "mode": "0755", "memory": "512Mi", "day": "2026-01-02"},
        "items": [{"a": [[1, 2], []], "b": {}}, null],
        "kind": "Thing",
        "metadata": {"name": "a b"},
        "apiVersion": "v1",
    });
    let expected = r#"apiVersion: v1
kind: Thing
metadata:
  name: a b
data:
  day: "2026-01-02"
  memory: 512Mi
  mode: "0755"
  "on": "no"
  script: |
    set -e

    	run
items:
- a:
  - - 1
    - 2
  - []
  b: {}
- null
"#;
    assert_eq!(to_yaml(&object).unwrap(), expected);
}

#[test]
fn the_spec_follows_the_header_and_a_name_starts_its_item() {
    let object = json!({
        "apiVersion": "v1",
        "kind": "Thing",
        "metadata": {"labels": {"app": "a", "name": "b"}, "name": "a", "namespace": "b"},
        "operation": {},
        "spec": {"containers": [{"image": "a", "livenessProbe": {}, "name": "app"}], "class": "a", "name": "b"},
    });
    let expected = "apiVersion: v1
kind: Thing
metadata:
  name: a
  namespace: b
  labels:
    app: a
    name: b
spec:
  class: a
  containers:
  - name: app
    image: a
    livenessProbe: {}
  name: b
operation: {}
";
    assert_eq!(to_yaml(&object).unwrap(), expected);
}

#[test]
fn whatever_is_written_reads_back() {
    for value in crds_generators::awkward_json::values() {
        for document in [json!({"key": value}), value].into_iter().filter(|document| !document.is_null()) {
            let yaml = to_yaml(&document).unwrap();
            assert_eq!(from_yaml::<Value>(&yaml), Ok(document), "{yaml}");
        }
    }
}

#[test]
fn bare_scalars_are_read_as_kubectl_reads_them() {
    assert_eq!(from_yaml("{on: no, mode: 0755, count: 1_000}"), Ok(json!({"true": false, "mode": 493, "count": 1000})));
}

#[test]
fn streams_hold_mixed_kinds() {
    let (gadget, other) = (Gadget::new("a", GadgetSpec::default().with_note("x\n---\ny")), json!({"kind": "Other"}));
    let yaml = to_yaml_documents(&(&gadget, &other)).unwrap();
    assert_eq!(from_yaml_documents(&format!("# A comment.\n---\n{yaml}---\n")), Ok(vec![json!(gadget), other]));
    assert_eq!(to_yaml_documents(&[(); 0]).unwrap(), "");
    assert!(to_yaml_documents(&gadget).unwrap_err().to_string().contains("`to_yaml`"));
}

#[test]
fn errors_give_the_line_and_nothing_is_dropped() {
    let header = "apiVersion: example.com/v1, kind: Gadget";
    let two = &format!("{{{header}, spec: {{size: 1}}}}\n---\n{{{header}, spec: {{size: many}}}}\n");
    let error = from_yaml_documents::<Gadget>(two).unwrap_err();
    assert!(error.line() == Some(2) && error.to_string().contains("spec.size"), "{error}");
    assert!(from_yaml::<GadgetPatch>(two).unwrap_err().to_string().starts_with("line 2: a second document"));
    assert_eq!(from_yaml::<GadgetPatch>("# Nothing.\n").unwrap_err().to_string(), "there is no document");
    assert_eq!(from_yaml::<GadgetPatch>("a: 1\nb: c: d\n").unwrap_err().line(), Some(2));
    assert!(to_yaml(&GadgetSpec::default().with_ratio(f64::NAN)).is_err());
}

#[test]
fn lists_are_flattened_and_none_is_skipped() {
    let [a, b, c] = ["a", "b", "c"].map(GadgetPatch::new);
    let yaml = to_yaml_documents(&(&a, None::<Gadget>, vec![Some(&b), None], [[&c]], [(); 0])).unwrap();
    assert_eq!(yaml, [&a, &b, &c].map(|patch| to_yaml(patch).unwrap()).join("---\n"));
    assert!(to_yaml_documents(&(&a, "text")).unwrap_err().to_string().contains("must be an object"));
}

#[test]
fn a_manifest_needs_its_header_and_keeps_its_typos() {
    for (text, key) in [("kind: Gadget", "apiVersion"), ("apiVersion: example.com/v1", "kind")] {
        let errors = [from_yaml::<Gadget>(text).unwrap_err(), from_yaml_documents::<GadgetPatch>(text).unwrap_err()];
        assert!(errors.iter().all(|error| error.to_string().contains(&format!(" {key}: missing"))), "{errors:?}");
    }
    let typo: Gadget = from_yaml("{apiVersion: example.com/v1, kind: Gadget, metadata: {lables: {a: b}}}").unwrap();
    assert!(to_yaml(&typo).unwrap().contains("lables:"));
    assert_eq!(crds::serde_json::from_str::<Gadget>("{}").unwrap(), Gadget::default());
}

/// CI runs this with serde_json's `arbitrary_precision` too, under which the digits would stay as written.
#[test]
fn a_number_past_64_bits_is_a_float_in_yaml_and_in_json() {
    for text in ["- 100000000000000000000", "[100000000000000000000]"] {
        assert_eq!(crds::from_yaml::<Vec<f64>>(text).unwrap(), [1e20]);
        assert_eq!(crds::from_yaml::<serde_json::Value>(text).unwrap(), serde_json::json!([1e20]));
    }
}

/// Each way to write a Secret's field wrongly, with the text that no message may hold.
const WRONG_SECRETS: [(&str, &str); 14] = [
    ("data: {a: aGk=, password: 'hunter2!'}", "33"),
    ("data: {password: 271828}", "271828"),
    ("data: hunter2", "hunter2"),
    ("data: [hunter2]", "hunter2"),
    ("stringData: {a: b, password: 271828, pin: 271828}", "271828"),
    ("stringData: {password: 2.71828}", "71828"),
    ("stringData: {password: true}", "true"),
    ("stringData: {data: 271828}", "271828"),
    ("stringData: {password:hunter2}", "hunter2"),
    ("stringData: 271828", "271828"),
    ("stringData: {password: !!int hunter2}", "hunter2"),
    ("stringData: {password: *hunter2}", "hunter2"),
    ("stringData: {password: hunter2: x}", "hunter2"),
    ("stringData: {password: \"hunter2\\q\"}", "hunter2"),
];

#[test]
fn no_error_repeats_a_value_of_a_secret() {
    for (field, secret) in WRONG_SECRETS {
        let mut errors = Vec::new();
        for header in ["apiVersion: v1, kind: Secret,", "apiVersion: v1, kind: Secert,", "kind: secret,", ""] {
            let object = format!("{{{header} {field}}}");
            errors.push(from_yaml::<Secret>(&object).unwrap_err());
            errors.push(from_yaml::<Vec<Secret>>(&format!("- {object}")).unwrap_err());
            errors.push(from_yaml::<List<Secret>>(&format!("items: [{object}]")).unwrap_err());
            errors.push(from_yaml_documents::<Secret>(&format!("{{}}\n---\n{object}")).unwrap_err());
            errors.extend(from_yaml::<Value>(&object).err());
            errors.extend(from_yaml::<Gadget>(&object).err());
        }
        assert!(errors.iter().all(|error| !format!("{error} {error:?}").contains(secret)), "{errors:#?}");
    }
}

#[test]
fn an_error_in_a_secret_still_says_where_and_what() {
    let error = |text: &str| from_yaml::<Secret>(text).unwrap_err().to_string();
    assert!(error("stringData: {a: b, pin: 1, z: 2}").contains(": stringData.pin: a number does not fit here"));
    assert!(error("{stringData: {a: b}, type: 7}").contains("integer `7`"));
    let other = from_yaml::<BTreeMap<String, BTreeMap<String, u8>>>("{data: {a: 1}, more: {b: 300}}").unwrap_err();
    assert!(other.to_string().contains("integer `300`"), "{other}");
}
