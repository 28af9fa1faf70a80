use serde_json::json;

use crate::fixtures::crd_with;
use crate::sandbox::Sandbox;

pub fn crd(maximum: u8) -> String {
    let rules = "x-kubernetes-validations: [{rule: self != 3, message: not three}]";
    let fields = format!(
        "size: {{type: integer, maximum: {maximum}, {rules}}}, zones: {{type: array, items: {{type: string}}}}"
    );
    let unserved = "    - {name: v1beta1, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}\n";
    crd_with("example.com", "Pool", &format!("{{type: object, properties: {{{fields}}}}}")) + unserved
}

pub const SERVICE: &str = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n";

pub fn pool(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Pool\nmetadata: {{name: web, namespace: prod}}\nspec:\n{spec}\n")
}

pub fn pinned() -> Sandbox {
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

fn with_routes() -> Sandbox {
    let sandbox = Sandbox::new();
    let kinds = [
        ("edge.example.com", "HTTPRoute"),
        ("edge.example.com", "TCPRoute"),
        ("edge.example.com", "Route"),
        ("edge.example.com", "VMSingle"),
        ("eks.cloud.example.com", "Cluster"),
        ("serving.example.com", "Service"),
        ("gateway.networking.k8s.io", "Gateways"),
    ];
    let crds = kinds.map(|(group, kind)| crd_with(group, kind, "{type: object}"));
    sandbox.write("crds/all.yaml", crds.join("---\n"));
    sandbox
}

fn object(api_version: &str, kind: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}\n")
}

#[test]
fn a_near_miss_of_a_known_kind_is_a_problem() {
    let sandbox = with_routes();
    for kind in ["HTTPRoutes", "httproute", "http-routes", "HTTPRotue", "HTPRoute", "HTTPRoue", "HTTPRouye"] {
        sandbox
            .pipe(&object("edge.example.com/v1", kind), "validate -")
            .exits(1)
            .says(r#"kind: did you mean "HTTPRoute"?"#);
    }
    let groups =
        ["egde.example.com", "edge.exampel.com", "edge.example.co", "edge.com", "Edge.Example.com", "edge-example.com"];
    let impossible = ["edge.example.com", "v1", "edge/v1", "apps/v1", "edge/example.com/v1", "edge.example/com/v1"];
    for api_version in groups.map(|group| format!("{group}/v1")).iter().map(String::as_str).chain(impossible) {
        let run = sandbox.pipe(&object(api_version, "HTTPRoute"), "validate -").exits(1);
        run.says(r#"apiVersion: did you mean "edge.example.com/v1"?"#);
    }
    sandbox.pipe(&object("other.test/v1", "Ｐｏｏｌ"), "validate -").exits(1).says("kind: has a character");
    for api_version in ["apps", "apps/", "apps/v1/"] {
        sandbox.pipe(&object(api_version, "Deployment"), "validate -").exits(1).says("must be GROUP/VERSION");
    }
    sandbox.pipe(&object("edge.example.com/", "Route"), "validate -").exits(1).says("the CRD serves: v1");
    sandbox.pipe(&object("apiextensions.k8s.io/v1", "CustomResourceDefintion"), "validate -").exits(1);
}

#[test]
fn a_real_neighbour_of_a_known_kind_is_skipped() {
    let objects = [
        ("edge.example.com/v1", "TLSRoute"),
        ("edge.example.com/v1", "Router"),
        ("edge.example.com/v1", "VLSingle"),
        ("edge.example.com/v1", "HTTPRoute2"),
        ("ecs.cloud.example.com/v1", "Cluster"),
        ("eks.cloud.m.example.com/v1", "Cluster"),
        ("cloud.example.com/v1", "Cluster"),
        ("v1", "Service"),
        // The catalogue has this one.
        ("gateway.networking.k8s.io/v1", "Gateway"),
    ];
    let input = objects.map(|(api_version, kind)| object(api_version, kind)).join("---\n");
    with_routes().pipe(&input, "validate -").exits(0).says("Checked 0 objects");
}

#[test]
fn a_pin_that_is_absent_stops_the_command() {
    let sandbox = pinned();
    sandbox.write("other.yaml", crate::fixtures::widget());
    sandbox.run("add widgets other.yaml").exits(0);
    sandbox.write("manifests/pool.yaml", pool("  size: 10"));
    for dir in ["crdz", "mirror", "manifests", "other.yaml"] {
        sandbox.run(&format!("--dir {dir} validate manifests other.yaml")).exits(2).says(dir);
    }
    sandbox.write("crds/pools/pool.yaml", "# emptied\n");
    sandbox.pipe(&pool("  size: 10"), "validate -").exits(2).says("pools/pool.yaml has local edits");
    sandbox.delete("crds/pools/pool.yaml");
    sandbox.pipe(&pool("  size: 10"), "validate -").exits(2).says("pools/pool.yaml is missing; `cargo crds sync`");
    sandbox.delete("crds/crds.lock");
    sandbox.pipe(&pool("  size: 10"), "validate -").exits(2).says("run `cargo crds update pools`");
}

#[test]
fn kinds_can_be_skipped_by_name() {
    let (sandbox, input) = (pinned(), [&pool("  size: 10"), SERVICE].join("---\n"));
    for kinds in ["Pool,Service", "Pool.example.com --skip v1/Service", "example.com/v1/Pool,Service"] {
        let run = sandbox.pipe(&input, &format!("validate - --strict --skip {kinds}")).exits(0);
        run.says("Skipped 1 Pool (example.com/v1): --skip");
    }
    sandbox.pipe(&input, "validate - --skip Pool.example.org,example.com/v2/Pool").exits(1);
}

#[test]
fn a_deprecated_version_is_a_warning() {
    let sandbox = Sandbox::new();
    let old = object("example.com/v1beta1", "Pool");
    sandbox.write("crds/pool.yaml", crd(9).replace("served: false", "served: true, deprecated: true"));
    let run = sandbox.pipe(&old, "validate -").exits(0);
    run.says("warning: <stdin>:1: Pool a: apiVersion: this version is deprecated; use example.com/v1");
    sandbox.pipe(&pool(""), "validate -").exits(0).never_says("deprecated");
    #[cfg(target_os = "linux")]
    {
        sandbox.write("old.yaml", &old);
        let full = std::fs::File::create("/dev/full").unwrap();
        crate::sandbox::Run::of(sandbox.command("validate old.yaml").stderr(full)).exits(0);
    }

    let warning = "served: true, deprecated: true, deprecationWarning: gone in May";
    sandbox.write("crds/pool.yaml", crd(9).replace("served: false", warning));
    let report = sandbox.pipe(&old, "validate - --format json").exits(0).json();
    assert_eq!(report["warnings"][0]["message"], "this version is deprecated: gone in May");
}

#[test]
fn json_has_the_counts_and_the_problems() {
    let run = pinned().pipe(&[&pool("  size: 3"), SERVICE].join("---\n"), "validate - --format json").exits(1);
    let problem = json!({
        "file": "<stdin>", "line": 5, "apiVersion": "example.com/v1", "kind": "Pool", "namespace": "prod", "name": "web",
        "field": "spec.size", "reason": "Invalid", "message": "not three",
    });
    let skipped = json!({"apiVersion": "v1", "kind": "Service", "objects": 1});
    assert_eq!(
        run.json(),
        json!({"valid": 0, "invalid": 1, "builtIn": 0, "skipped": [skipped], "skippedFiles": [], "problems": [problem], "warnings": []})
    );
}

#[test]
fn lists_are_opened_and_numbers_read_as_kubectl_sends_them() {
    let list = r#"{"apiVersion": "example.com/v1", "kind": "PoolList", "items": [
        {"metadata": {"name": "a"}, "spec": {"size": 1.0}},
        {"metadata": {"name": "b"}, "spec": {"size": 3}}]}"#;
    assert_eq!(pinned().pipe(list, "validate -").exits(1).stdout, "<stdin>:3: Pool b: spec.size: not three\n");
}

#[test]
fn a_list_that_kubectl_would_not_open_is_a_problem() {
    let (sandbox, item) = (pinned(), "{apiVersion: example.com/v1, kind: Pool, metadata: {name: a}}");
    for (list, problem) in [
        ("apiVersion: v1, kind: List, item: [ITEM]", "items: required"),
        ("apiVersion: v1, kind: List, metadata: {name: a}, Items: [ITEM]", "items: required"),
        ("apiVersion: v1, kind: List, items: ITEM", "items: required"),
        ("apiVersion: v1, kind: List, items: null", "items: required"),
        ("apiVersion: v1, kind: ServiceList, item: []", "items: required"),
        ("apiVersion: example.com/v1, kind: PoolList, metadata: {name: a}, item: [ITEM]", "items: required"),
        ("apiVersion: v1, kind: list, items: [ITEM]", r#"kind: did you mean "List"?"#),
        ("kind: List, items: [ITEM]", "apiVersion: required"),
    ] {
        sandbox.pipe(&format!("{{{}}}", list.replace("ITEM", item)), "validate -").exits(1).says(problem);
    }
    sandbox.pipe(&object("example.com/v1", "AccessList"), "validate -").exits(0).says("Skipped 1 AccessList");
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
fn a_kind_pinned_twice_is_an_error_only_when_the_two_disagree() {
    let sandbox = pinned();
    sandbox.write("crds/other/pool.yaml", crd(99));
    sandbox.pipe(SERVICE, "validate -").exits(0);
    sandbox.pipe(&pool("  size: 1"), "validate -").exits(0);
    sandbox.pipe(&pool("  size: 500"), "validate -").exits(1).says("spec.size");
    sandbox.pipe(&pool("  size: 50"), "validate -").exits(2).says("choose one with --crd").says("Pool \"web\"");
}

#[test]
fn checking_nothing_is_no_success() {
    pinned().pipe("# nothing\n", "validate -").exits(2).says("found no objects");
    pinned().refuses("validate absent.yaml", "absent.yaml");
    Sandbox::new().pipe(SERVICE, "validate -").exits(2).says("there are no CRDs in crds");
}

#[test]
fn a_manifest_cannot_drive_the_terminal() {
    let run = pinned().pipe(&pool(r#"  "\e[2J\u202e": 1"#), "validate - --color never").exits(1);
    run.says(r"spec.\u{1b}[2J\u{202e}: unknown field");
}
