//! Moving sources to another version. Charts are tested with the real helm in `outside`.

use crate::fixtures::{crd, widget};
use crate::sandbox::Sandbox;
use crate::server::Server;

#[test]
fn refs_may_have_slashes() {
    for path in ["config/w.yaml", "config"] {
        let project = Sandbox::new();
        for (reference, field) in [("release/v1.2", "a"), ("release/v1.3", "b"), ("v2", "c"), ("refs/tags/v3", "d")] {
            project.write(&format!("mirror/o/r/{reference}/config/w.yaml"), crd("Widget", field));
        }
        for (reference, field) in [("release/v1.3", "b"), ("v2", "c")] {
            project.run(&format!("add {field} github:o/r@release/v1.2/{path}")).exits(0);
            project.run(&format!("update {field} --to {reference}")).exits(0);
            assert_eq!(project.read(&format!("crds/{field}/widget.yaml")), crd("Widget", field));
            project.run(&format!("update {field} --to refs/tags/v3")).exits(0).says("spec.d: new field");
        }
        assert!(project.read("crds/crds.toml").contains(&format!("\"github:o/r@refs/tags/v3:{path}\"")));
        project.run("list").exits(0).says("github:o/r@refs/tags/v3\n");
        project.refuses("update b --to v9", &format!("github:o/r@v9/{path}: not found"));
        project.run("check").exits(0);
    }
}

#[test]
fn a_colon_keeps_a_folder_from_being_taken_for_a_part_of_the_ref() {
    let project = Sandbox::new();
    project.write("mirror/o/r/v1/experimental/w.yaml", crd("Widget", "a"));
    project.write("mirror/o/r/v2/w.yaml", crd("Widget", "b"));
    project.run("add tools github:o/r@v1:experimental/w.yaml").exits(0);
    project.refuses("update tools --to v2", "github:o/r@v2:experimental/w.yaml: not found");
}

#[test]
fn release_assets_move_to_another_release() {
    let project = Sandbox::new();
    let server = Server::of_folder(project.path("site"));
    for (name, old, new) in [
        ("plain", "download/v1.0.0/install.yaml", "download/v1.1.0/install.yaml"),
        ("versioned", "download/v1.0.0/shop-1.0.0.yaml", "download/v1.1.0/shop-1.1.0.yaml"),
        ("slashed", "download/k8s/v1.0.0/crds-v1.0.0.yaml", "download/v1.1.0/crds-v1.1.0.yaml"),
        ("latest", "latest/download/install.yaml", "download/v1.1.0/install.yaml"),
    ] {
        project.write(&format!("site/o/r/releases/{old}"), widget());
        project.write(&format!("site/o/r/releases/{new}"), crd("Widget", "colour"));
        project.run(&format!("add {name} {}", server.url(&format!("o/r/releases/{old}")))).exits(0);
        project.run(&format!("update {name} --to v1.1.0")).exits(0).says("spec.colour: new field");
        assert!(project.read("crds/crds.toml").ends_with(&format!("/o/r/releases/{new}\",\n]\n")));
    }
    project.refuses("update plain --to v9", "download/v9/install.yaml: not found");
    project.run("check").exits(0);
}

#[test]
fn a_chart_needs_helm_and_values_need_a_chart() {
    let project = Sandbox::new();
    project.write("chart/Chart.yaml", "");
    project.write("w.yaml", widget());
    let mut add = project.command("add tools helm:chart");
    crate::sandbox::Run::of(add.env("PATH", project.path("mirror")))
        .exits(2)
        .says("`helm` program, which is not on PATH");
    project.refuses("add tools helm:alias/shop@1.0.0", "helm:https://REPOSITORY/NAME@VERSION");
    project.refuses("add tools w.yaml --set a=b", "values are for a source that starts with `helm:`");
}
