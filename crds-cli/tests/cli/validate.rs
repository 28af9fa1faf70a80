use serde_json::json;

use crate::fixtures::crd_with;
use crate::sandbox::Sandbox;

fn crd(maximum: u8) -> String {
    let rules = "x-kubernetes-validations: [{rule: self != 3, message: not three}]";
    let fields = format!(
        "size: {{type: integer, maximum: {maximum}, {rules}}}, zones: {{type: array, items: {{type: string}}}}"
    );
    let unserved = "    - {name: v1beta1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}\n";
    crd_with("example.com", "Pool", &format!("{{type: object, properties: {{{fields}}}}}")) + unserved
}

const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n";

fn pool(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Pool\nmetadata: {{name: web, namespace: prod}}\nspec:\n{spec}\n")
}

fn pinned() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pool-crd.yaml", crd(9));
    sandbox.run("add pools pool-crd.yaml").exits(0);
    sandbox
}

#[test]
fn each_problem_has_its_file_line_object_and_field() {
    let sandbox = pinned();
    sandbox
        .write("a.yaml", [pool("  size: 1"), pool("  size: 10\n  zone: a\n  zones:\n  - east\n  - no")].join("---\n"));
    let run = sandbox.run("validate a.yaml").exits(1).says("2 objects: 1 valid, 4 problems");
    let expected = r#"a.yaml:11: Pool prod/web: spec.size: must be at most 9, but is 10
a.yaml:12: Pool prod/web: spec.zone: unknown field; did you mean "zones"?
a.yaml:15: Pool prod/web: spec.zones[1]: must be a string, but is false
a.yaml:7: Pool prod/web: the CRD's rules are not checked until the other faults are mended
"#;
    assert_eq!(run.stdout, expected);
}

#[test]
fn kinds_without_a_crd_are_counted_and_fail_only_if_strict() {
    let input = [SERVICE, SERVICE, &pool("  size: 1")].join("---\n");
    let sandbox = pinned();
    sandbox.pipe(&input, "validate -").exits(0).says("Skipped 2 Service (v1): no CRD").says("1 object: 1 valid");
    sandbox.pipe(&input, "validate - --strict").exits(1).says("<stdin>:2: Service web: kind: there is no CRD");
}

#[test]
fn a_kind_in_the_wrong_case_is_not_passed_over() {
    pinned().pipe(&pool("").replace("Pool", "pool"), "validate -").exits(1).says(r#"kind: did you mean "Pool"?"#);
}

#[test]
fn json_has_the_counts_and_the_problems() {
    let run = pinned().pipe(&[&pool("  size: 3"), SERVICE].join("---\n"), "validate - --format json").exits(1);
    let problem = json!({
        "file": "<stdin>", "line": 5, "apiVersion": "example.com/v1", "kind": "Pool", "namespace": "prod", "name": "web",
        "field": "spec.size", "reason": "Invalid", "message": "not three",
    });
    let skipped = json!({"apiVersion": "v1", "kind": "Service", "objects": 1});
    assert_eq!(run.json(), json!({"valid": 0, "invalid": 1, "skipped": [skipped], "problems": [problem]}));
}

#[test]
fn lists_are_opened_and_numbers_read_as_kubectl_sends_them() {
    let list = r#"{"apiVersion": "example.com/v1", "kind": "PoolList", "items": [
        {"metadata": {"name": "a"}, "spec": {"size": 1.0}},
        {"metadata": {"name": "b"}, "spec": {"size": 3}}]}"#;
    assert_eq!(pinned().pipe(list, "validate -").exits(1).stdout, "<stdin>:3: Pool b: spec.size: not three\n");
}

#[test]
fn a_broken_file_does_not_hide_the_others() {
    let sandbox = pinned();
    sandbox.write("all/a.yaml", "a: [\n");
    sandbox.write("all/b.yaml", "replicas: 1\n");
    sandbox.write("all/sub/c.yml", pool("").replace("/v1", "/v1beta1"));
    let run = sandbox.run("validate all").exits(1).says("invalid YAML").says("b.yaml:1: kind: required");
    run.says("c.yml:1: Pool prod/web: apiVersion: this version is not served; the CRD serves: v1");
}

#[test]
fn a_named_crd_needs_no_pins_and_wins_over_them() {
    for sandbox in [Sandbox::new(), pinned()] {
        sandbox.write("roomy.yaml", crd(99));
        sandbox.pipe(&pool("  size: 50"), "validate - --crd roomy.yaml").exits(0);
    }
}

#[test]
fn a_kind_pinned_twice_is_an_error_only_when_it_is_needed() {
    let sandbox = pinned();
    sandbox.write("crds/other/pool.yaml", crd(99));
    sandbox.pipe(SERVICE, "validate -").exits(0);
    sandbox.pipe(&pool(""), "validate -").exits(2).says("choose one with --crd");
}

#[test]
fn checking_nothing_is_no_success() {
    pinned().pipe("# nothing\n", "validate -").exits(2).says("found no objects");
    pinned().refuses("validate absent.yaml", "absent.yaml");
    Sandbox::new().refuses("validate a.yaml", "there are no CRDs in crds");
}

#[test]
fn a_manifest_cannot_drive_the_terminal() {
    let run = pinned().pipe(&pool(r#"  "\e[2J\u202e": 1"#), "validate - --color never").exits(1);
    run.says(r"spec.\u{1b}[2J\u{202e}: unknown field");
}
