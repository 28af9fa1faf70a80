//! Every form of a file gives the definition that a clean one does.

use crds_schema::{Crd, VersionPriority, load};
use serde_json::{Value, json};

const CLEAN: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lamp, plural: lamps}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required: ['n']
        properties:
          'n': {type: integer, default: 420, maximum: 1000}
          lit: {type: boolean, default: false, nullable: true}
          state: {type: string, enum: ['on', 'off', '='], description: '404'}
";

fn only(text: &str) -> Crd {
    let [crd] = load(text).unwrap().try_into().unwrap();
    crd
}

fn error(text: &str) -> String {
    load(text).unwrap_err().to_string()
}

#[test]
fn saved_and_typed_forms_load_alike() {
    let clean = only(CLEAN);
    let old_style = CLEAN
        .replace('\'', "")
        .replace("true", "yes")
        .replace("false", "no")
        .replace("420", "0644")
        .replace("1000", "1_000");
    for text in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        format!("---\n# Source: chart/a.yaml\nkind: Service\n---\n---\n{CLEAN}---\n# the end\n"),
        format!("{CLEAN}  conversion:\nstatus: {{storedVersions: []}}\n"),
        old_style,
        serde_json::to_string_pretty(clean.json()).unwrap(),
    ] {
        assert_eq!(only(&text), clean, "{text}");
    }
}

#[test]
fn what_a_cluster_returns_loads_alike() {
    let clean = only(CLEAN);
    let mut stored = clean.json().clone();
    stored["status"] = json!({ "storedVersions": ["v1"] });
    stored["metadata"]["uid"] = "1".into();
    stored["metadata"]["annotations"] = json!({ "kubectl.kubernetes.io/last-applied-configuration": "{}" });
    let bare = json!({ "metadata": stored["metadata"], "spec": stored["spec"] });
    for json in [
        json!({ "apiVersion": "v1", "kind": "List", "items": [stored] }),
        json!({ "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinitionList", "items": [bare] }),
        json!([stored]),
    ] {
        assert_eq!(only(&json.to_string()), clean);
    }
}

#[test]
fn v1beta1_becomes_the_v1_that_behaves_the_same() {
    let beta = "\
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: example.com
  version: v1
  names: {kind: Lamp, plural: lamps}
  subresources: {status: {}}
  additionalPrinterColumns: [{name: Lit, type: boolean, JSONPath: .lit}]
  validation:
    openAPIV3Schema:
      properties:
        port: {anyOf: [{type: string}, {type: integer}]}
        parts: {items: {properties: {any: {}}}}
";
    let keep = "x-kubernetes-preserve-unknown-fields";
    let part = json!({ "type": "object", keep: true, "properties": { "any": { keep: true } } });
    let properties =
        json!({ "port": { "x-kubernetes-int-or-string": true }, "parts": { "type": "array", "items": part } });
    let expected = json!([{
        "name": "v1", "served": true, "storage": true, "subresources": { "status": {} },
        "additionalPrinterColumns": [{ "name": "Lit", "type": "boolean", "jsonPath": ".lit" }],
        "schema": { "openAPIV3Schema": { "type": "object", keep: true, "properties": properties } },
    }]);
    assert_eq!(only(beta).json()["spec"]["versions"], expected);
    assert!(only(beta).is_namespaced());

    let pruning = only(&format!("{beta}  preserveUnknownFields: false\n"));
    assert!(!pruning.preferred_version().schema().preserves_unknown);
}

#[test]
fn a_placeholder_for_a_certificate_is_left_out() {
    let text = format!("{CLEAN}  conversion: {{strategy: Webhook, webhook: {{clientConfig: {{caBundle: <CA>}}}}}}");
    assert_eq!(only(&text).json()["spec"]["conversion"]["webhook"]["clientConfig"]["caBundle"], Value::Null);
}

#[test]
fn errors_name_the_place() {
    assert_eq!(
        error(&CLEAN.replace("maximum: 1000", "maximum: lots")),
        "the definition at line 1: `spec.versions[0].schema.openAPIV3Schema.properties.n.maximum` \
         must be a number, but it is \"lots\""
    );
    assert!(error(&CLEAN.replace("kind: Lamp", "kind: ../Lamp")).contains("`spec.names.kind` must be a name"));
    assert!(error(&CLEAN.replace("group: example.com", "group: '{{ .group }}'")).contains("Helm template"));
    assert!(error(&CLEAN.replace("k8s.io/v1", "k8s.io/v2")).contains("`apiVersion` must be"));
    assert!(error("").starts_with("holds no CustomResourceDefinition"));
}

#[test]
fn whatever_loads_can_be_read_again_as_json() {
    let nested = |levels| {
        let schema = format!("{}{{}}{}", "{properties: {a: ".repeat(levels), "}}".repeat(levels));
        format!("{}      openAPIV3Schema: {schema}", CLEAN.split("      openAPI").next().unwrap())
    };
    assert!(serde_json::from_str::<Value>(&only(&nested(60)).json().to_string()).is_ok());
    assert!(error(&nested(61)).contains("limit of 127 levels"));
}

#[test]
fn versions_sort_as_in_kubernetes() {
    let sorted =
        ["v10", "v2", "v1", "v11beta2", "v10beta3", "v3beta1", "v12alpha1", "v11alpha2", "foo1", "foo10", "v1x"];
    assert!(sorted.is_sorted_by_key(|name| VersionPriority::of(name)));
}
