//! Families of the catalogue, with files of our own in place of upstream's.

use crate::fixtures::crd_with;
use crate::sandbox::Sandbox;

/// Puts a small CRD at `release` for each of `kinds` of a catalogue family.
fn project_with(family: &str, release: &str, kinds: &[&str]) -> Sandbox {
    let project = Sandbox::new();
    let listed = project.run("list --format json").exits(0).json();
    let family = listed["catalogue"].as_array().unwrap().iter().find(|it| it["name"] == family).unwrap();
    for file in family["files"].as_array().unwrap() {
        let [source, group, kind] = ["source", "group", "kind"].map(|key| file[key].as_str().unwrap());
        let (repository, rest) = source.strip_prefix("github:").unwrap().split_once('@').unwrap();
        if kinds.contains(&kind) {
            let path = format!("mirror/{repository}/{release}/{}", rest.split_once('/').unwrap().1);
            project.write(&path, crd_with(group, kind, "{type: object}"));
        }
    }
    project
}

#[test]
fn a_family_can_be_pinned_at_another_release() {
    let project = project_with("gateway", "v0.1.0", &["Gateway", "HTTPRoute"]);
    project.refuses("add gateway@v0.0.0", "None of the family's sources was found");
    project.refuses("add gateway@v0.1.0 mirror", "a source names its own version");
    project
        .run("add gateway@v0.1.0")
        .exits(0)
        .says("2 kinds, under Apache-2.0")
        .says("listenersets.yaml does not exist");
    project.run("check").exits(0);
}

#[test]
fn a_hyphen_stands_for_an_underscore_and_kinds_can_be_chosen() {
    let project = project_with("cert_manager", "v0.1.0", &["Issuer", "Order"]);
    project.run("add cert-manager@v0.1.0 --kinds Issuer").exits(0).says("crds/cert_manager/issuer.yaml").says("1 kind");
    project.run("update cert-manager").exits(0);
    project.run("check").exits(0).says("1 pinned file");
    project.run("remove cert-manager").exits(0);
}
