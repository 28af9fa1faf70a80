use crate::fixtures::{crd, crd_with, widget};
use crate::sandbox::Sandbox;

const MAPPING: &str = include_str!("../../../tests/fixtures/mapping.yaml");

fn with_crd(crd: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("crd.yaml", crd);
    sandbox
}

fn manifest(kind: &str, name: &str, spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {spec}\n")
}

/// `tests/types` compiles the golden file, and compares what it builds with the manifest.
#[test]
fn a_manifest_becomes_its_golden_literal() {
    let (sandbox, sample) = (with_crd(MAPPING), include_str!("../golden/sample.yaml"));
    let run = sandbox.pipe(sample, "import - --crd crd.yaml").exits(0);
    assert_eq!(run.stdout, include_str!("../golden/sample.rs"));
    run.says("<stdin>:19: Sample prod/awkward: spec.mode: the CRD does not list this value").says(
        "status.conditions[0].status: expected a string, found a boolean, so `status` is written as unchecked JSON",
    );
}

#[test]
fn what_the_type_cannot_hold_is_an_error_with_its_path_and_without_its_value() {
    let spec = "{active: true, small: hunter2, ports: [{port: 1, target: {name: a, nmae: a}}]}\nstatus: {cuont: 1}";
    let input = manifest("Sample", "a, lables: {}", spec);
    let run = with_crd(MAPPING).pipe(&input, "import - --crd crd.yaml").exits(1);
    assert_eq!(run.stdout, "");
    run.says("<stdin>:4: Sample a: spec.ports[0].target.nmae: unknown field")
        .says("metadata.lables: unknown field")
        .says("status.cuont: unknown field")
        .says("spec.small: expected an integer of 32 bits, found a string")
        .says("spec.zone: missing required field")
        .never_says("hunter2");
}

#[test]
fn a_patch_may_lack_required_fields_and_a_dropped_null_is_left_out() {
    let input = manifest("Sample", "a, creationTimestamp: null", "{small: 1, tags: null, limits: {cpu: null}}");
    let run = with_crd(MAPPING).pipe(&input, "import - --crd crd.yaml --patch").exits(0);
    let expected =
        "crds::object!(SamplePatch {\n    metadata: { name: \"a\" },\n    spec: { limits: {}, small: 1 },\n})\n";
    assert_eq!(run.stdout, expected);
}

#[test]
fn unknown_fields_are_kept_only_where_the_server_keeps_them() {
    let open = "{type: object, x-kubernetes-preserve-unknown-fields: true, properties: {empty: {type: object}}}";
    let sandbox = with_crd(&crd_with("example.com", "Widget", open));
    let import = |spec| sandbox.pipe(&manifest("Widget", "a", spec), "import - --crd crd.yaml");
    import("{moreOf: [1]}").exits(0).says(r#"spec: { unknown_fields: { "moreOf": [1] } },"#);
    import("{empty: {a: 1}}").exits(1).says("spec.empty.a: unknown field");
}

#[test]
fn several_objects_get_a_variable_each_and_one_without_a_crd_fails_alone() {
    let objects = [("Widget", "a"), ("Widget", "a"), ("Widget", "\"3 */\\n\""), ("Thing", "b")];
    let input = objects.map(|(kind, name)| manifest(kind, name, "{}")).join("---\n") + "---\n" + &widget();
    let run = Sandbox::new().pipe(&input, "import -").exits(1);
    let variables = run.stdout.lines().filter_map(|line| line.strip_suffix(" = crds::object!(Widget {"));
    assert_eq!(Vec::from_iter(variables), ["let a_widget", "let a_widget_2", "let _3_widget"]);
    syn::parse_str::<syn::Block>(&format!("{{ {} }}", run.stdout)).unwrap();
    run.says("Thing b: kind: there is no CRD for it in example.com/v1");
}

#[test]
fn the_pins_are_its_crds_unless_others_are_named() {
    let sandbox = with_crd(&widget());
    sandbox.run("add widgets crd.yaml").exits(0);
    sandbox.write("a.yaml", manifest("Widget", "a", "{size: big}"));
    sandbox.run("import a.yaml").exits(0).says(r#"spec: { size: "big" }"#);
    sandbox.write("other.yaml", crd("Widget", "colour"));
    sandbox.run("import a.yaml --crd other.yaml").exits(1).says("a.yaml:4: Widget a: spec.size: unknown field");
    sandbox.refuses("import a.yaml --crd other.yaml --crd crd.yaml", "They disagree about this Widget");
    sandbox.refuses("import crd.yaml", "found no objects to import");
}

#[test]
fn a_version_that_the_macro_does_not_pick_is_pointed_out() {
    let sandbox = with_crd(include_str!("../../../tests/fixtures/versions.yaml"));
    let import = |version| {
        let input = format!("{{apiVersion: example.com/{version}, kind: Widget, spec: {{}}}}");
        sandbox.pipe(&input, "import - --patch --crd crd.yaml")
    };
    import("v1beta1").exits(0).says(r#"unless it has `version = "v1beta1"`"#);
    import("v1").exits(0).never_says("version");
    import("v2").exits(0).says("warning: <stdin>:1: Widget: apiVersion: this version is not served");
    import("v9").exits(1).says("this version is not served");
}
