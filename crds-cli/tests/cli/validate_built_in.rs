//! Kinds that come from an OpenAPI document.

use serde_json::json;

use crate::sandbox::Sandbox;

const DOCUMENT: &str = include_str!("../../../tests/fixtures/openapi.json");

fn pinned() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pipe(DOCUMENT, "add kubernetes -").exits(0);
    sandbox
}

fn deployment(spec: &str) -> String {
    format!("apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: shop}}\nspec: {spec}\n")
}

fn with_container(fields: &str) -> String {
    deployment(&format!("{{template: {{containers: [{{{fields}}}]}}}}"))
}

#[test]
fn what_go_decodes_passes_and_the_report_says_that_the_server_checks_more() {
    let objects = [
        with_container("name: a, image: b, memory: 0.5"),
        with_container("name: a, image: b, memory: 1Gi"),
        deployment("{replicas: -1, template: {containers: null}}"),
        "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n".to_owned(),
    ];
    let (sandbox, input) = (pinned(), objects.join("---\n"));
    sandbox.pipe(&input, "validate - --strict").exits(0).says("4 built-in objects").says("the server checks more");
    assert_eq!(sandbox.pipe(&input, "validate - --format json").json()["builtIn"], 4);
}

#[test]
fn unknown_fields_wrong_types_and_missing_fields_are_problems() {
    let cases = [
        (deployment("{replica: 1, template: {}}"), r#"spec.replica: unknown field; did you mean "replicas"?"#),
        (deployment("{replicas: '1', template: {}}"), r#"spec.replicas: must be an integer, but is "1""#),
        (deployment("{replicas: 2147483648, template: {}}"), "spec.replicas: must be an integer of 32 bits"),
        (deployment("{template: {}}\nstatus: {replicas: many}"), "status.replicas: must be an integer"),
        (deployment("{}"), "spec.template: required"),
        (deployment("{template: {}}").replace("shop", "My_App"), r#"metadata.name: "My_App" must be lower-case"#),
        (deployment("{template: {}}").replace("shop", "a, finalizers: [mine]"), "must start with a domain"),
        ("apiVersion: v1\nkind: Namespace\nmetadata: {name: my.shop}\n".to_owned(), "(63 at most)"),
        (with_container("name: a"), "spec.template.containers[0].image: required"),
        (with_container("name: a, image: b, memory: 1GB"), "memory: must be a quantity"),
        (deployment("{template: {}}").replace("shop", "shop, labels: {a: 1}"), "metadata.labels.a: must be a string"),
        (deployment("{}").replace("Deployment", "Deployments"), r#"kind: did you mean "Deployment"?"#),
        (deployment("{}").replace("apps/v1", "v1"), r#"apiVersion: did you mean "apps/v1"?"#),
        (deployment("{}").replace("apps/v1", "app/v1"), r#"apiVersion: did you mean "apps/v1"?"#),
        ("apiVersion: core/v1\nkind: Namespace\n".to_owned(), r#"apiVersion: did you mean "v1"?"#),
        ("apiVersion: v2\nkind: Namespace\n".to_owned(), "Kubernetes serves: v1"),
    ];
    let sandbox = pinned();
    for (object, problem) in cases {
        sandbox.pipe(&object, "validate -").exits(1).says(problem).says(" 1 problem\n");
    }
}

#[test]
fn a_version_that_the_document_lacks_is_skipped() {
    pinned().pipe(&deployment("{}").replace("v1", "v2"), "validate -").exits(0).says("Skipped 1 Deployment (apps/v2)");
}

#[test]
fn two_versions_of_a_kind_from_two_sources_are_not_pinned_as_one() {
    let sandbox = Sandbox::new();
    sandbox.write("one.json", DOCUMENT);
    sandbox.write(
        "two.json",
        DOCUMENT.replace("apps/v1", "apps/v2").replace(r#""apps", "version": "v1""#, r#""apps", "version": "v2""#),
    );
    sandbox.refuses("add kubernetes one.json two.json", "each have a version of Deployment");
}

#[test]
fn a_crd_that_is_pinned_from_its_document_keeps_its_whole_schema() {
    let identity = json!({"group": "home.example.test", "version": "v1", "kind": "Door"});
    let spec = json!({
        "type": "object",
        "required": ["open"],
        "properties": {"open": {"type": "boolean", "default": false}, "port": {"type": "integer", "maximum": 65535}},
        "x-kubernetes-validations": [{"rule": "self.open || self.port != 80", "message": "port 80 is shut"}],
    });
    let document = json!({
        "openapi": "3.0.0",
        "paths": {"/apis/home.example.test/v1/doors": {"get": {"x-kubernetes-group-version-kind": identity}}},
        "components": {"schemas": {"test.example.home.v1.Door": {
            "type": "object", "x-kubernetes-group-version-kind": [identity], "properties": {"spec": spec},
        }}},
    });
    let sandbox = Sandbox::new();
    sandbox.pipe(&document.to_string(), "add home -").exits(0);
    let check = |name: &str, port: u32| {
        let door =
            format!("apiVersion: home.example.test/v1\nkind: Door\nmetadata: {{name: {name}}}\nspec: {{port: {port}}}");
        sandbox.pipe(&door, "validate -")
    };
    check("front", 443).exits(0).never_says("built-in");
    check("front", 70_000).exits(1).says("spec.port: must be at most 65535");
    check("front", 80).exits(1).says("port 80 is shut");
    check("Front", 443).exits(1).says("metadata.name");
}
