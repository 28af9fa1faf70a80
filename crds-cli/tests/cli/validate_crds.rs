//! `validate` on CRDs among the manifests.

use crate::fixtures::crd_with;
use crate::sandbox::Sandbox;
use crate::validate::{crd, pinned, pool};

#[test]
fn a_crd_among_the_manifests_is_used_wherever_it_stands() {
    let (strict, object) = (crd(4), pool("  size: 5"));
    for sandbox in [Sandbox::new(), pinned()] {
        for stream in [[&*strict, &object], [&object, &strict]] {
            sandbox.pipe(&stream.join("---\n"), "validate -").exits(1).says("at most 4").says("2 objects: 1 valid");
        }
        sandbox.write("all/a.yaml", &object);
        sandbox.write("all/z.yaml", &strict);
        sandbox.run("validate all").exits(1).says("all/a.yaml:5: Pool prod/web: spec.size");
        sandbox.run("validate all --skip CustomResourceDefinition").exits(1).says("1 object: 0 valid");
    }
}

#[test]
fn two_definitions_among_the_manifests_need_a_choice() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.yaml", crd(4));
    sandbox.write("all/b.yaml", crd(9));
    sandbox.run("validate all").exits(0);
    sandbox.write("all/c.yaml", pool("  size: 5"));
    sandbox.run("validate all").exits(2).says("all/a.yaml and all/b.yaml").says("--crd");
    sandbox.run("validate all --crd all/b.yaml").exits(0);
    sandbox.run("validate all --exclude b.yaml").exits(1);
}

#[test]
fn a_crd_is_judged_as_it_is_written() {
    let text = crd_with("example.com", "Lamp", "{type: string, default: off}").replace("name: lamps.", "name: lamp.");
    let expected = r#"<stdin>:5: CustomResourceDefinition lamp.example.com: metadata.name: must be the plural and the group, "lamps.example.com", but is "lamp.example.com"
<stdin>:18: CustomResourceDefinition lamp.example.com: spec.versions[0].schema.openAPIV3Schema.properties[spec].default: must be a string, but is false
"#;
    assert_eq!(Sandbox::new().pipe(&text, "validate -").exits(1).stdout, expected);
}

#[test]
fn a_misspelt_field_in_a_rule_fails_the_crd_and_passes_no_object() {
    let rules = r#"x-kubernetes-validations: [{rule: "!has(self.siez) || self.siez < 5"}]"#;
    let text =
        crd_with("example.com", "Pool", &format!("{{type: object, properties: {{size: {{type: integer}}}}, {rules}}}"));
    let run = Sandbox::new().pipe(&[&*text, &pool("  size: 99")].join("---\n"), "validate -").exits(1);
    run.says("x-kubernetes-validations[0].rule: ").says(r#"did you mean "size"?"#).says("2 objects: 0 valid");
}

#[test]
fn the_fault_of_the_only_crd_is_named() {
    Sandbox::new().pipe(&crd(9).replace("  scope", "\tscope"), "validate -").exits(1).says("<stdin>:9: ");
    Sandbox::new().pipe(&crd(9).replace("Namespaced", ""), "validate -").exits(1).says("spec.scope: required");
}

#[test]
fn a_keyword_that_the_server_ignores_is_a_warning() {
    let text = crd_with("example.com", "Lamp", "{type: array, items: {type: object, requried: [a]}}");
    let run = Sandbox::new().pipe(&text, "validate -").exits(0);
    run.says(r#"items.requried: the server ignores this unknown field; did you mean "required"?"#);
}

#[test]
fn an_old_crd_is_a_problem_and_still_judges_its_objects() {
    let old = "apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: example.com
  version: v1
  names: {kind: Pool, plural: pools}
  validation: {openAPIV3Schema: {properties: {spec: {properties: {size: {type: integer}}}}}}
";
    let run = Sandbox::new().pipe(&[old, &pool("  size: large")].join("---\n"), "validate -").exits(1);
    run.says(r#"apiVersion: must be "apiextensions.k8s.io/v1""#).says("spec.size: must be an integer");
}

#[test]
fn every_known_release_must_accept_unless_one_is_chosen() {
    let sandbox = Sandbox::new();
    sandbox
        .write("all/crd.yaml", crd_with("example.com", "Peer", "{type: integer, format: int32, maximum: 4294967295}"));
    sandbox.write("all/peer.yaml", "{apiVersion: example.com/v1, kind: Peer, metadata: {name: a}, spec: 1}");
    for choice in ["", " --kube-version 1.36"] {
        let run = sandbox.run(&format!("validate all{choice}")).exits(1).says("2 problems");
        run.says("maximum: refuses every value, since 4294967295 does not fit an int32 (on Kubernetes 1.36 and 1.37)")
            .says("Peer a: spec: no value is allowed, since the CRD's maximum of 4294967295 does not fit an int32");
    }
    sandbox.run("validate all --kube-version v1.35.2").exits(0).says("2 valid");
    sandbox.run("validate all --kube-version 1.33").exits(2).says("1.34, 1.35, 1.36 and 1.37");
}
