//! Folders as sources, on disk and on GitHub.

use crate::fixtures::{crd, gadget, widget};
use crate::sandbox::{Run, Sandbox};
use crate::server::Server;

const PATCH: &str =
    "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets.example.com}\n";

#[test]
fn a_new_file_in_a_local_folder_is_reported_and_taken() {
    let project = Sandbox::new();
    project.write("config/w.yaml", widget());
    project.run("add tools config").exits(0);
    project.run("check").exits(0);
    project.write("config/more/g.yaml", gadget());
    project.run("check").exits(1).says("../config/more/g.yaml defines Gadget, which is not pinned");
    project.run("update tools").exits(0).says("Gadget: new kind");
    project.run("check").exits(0).says("2 pinned files");

    project.delete("config/w.yaml");
    project.write("config/renamed.yaml", crd("Widget", "colour"));
    project.run("check").exits(1).says("no longer what ../config/w.yaml holds");
    project.run("update tools").exits(0).says("spec.colour");
    project.write("config/patch.yaml", format!("{PATCH}spec: {{scope: Cluster}}"));
    project.run("check").exits(1).says("kustomize build");
}

#[test]
fn a_familys_own_folder_may_be_its_source() {
    let project = Sandbox::new();
    project.write("crds/mine/draft.yaml", widget());
    project.run("add mine crds/mine").exits(0);
    project.write("crds/mine/draft.yaml", crd("Widget", "colour"));
    project.run("update mine").exits(0);
    assert_eq!(project.read("crds/mine/widget.yaml"), crd("Widget", "colour"));
}

#[test]
fn chosen_kinds_hold_through_checks_and_updates() {
    let project = Sandbox::new();
    project.write("config/w.yaml", widget());
    project.write("config/g.yaml", gadget());
    project.refuses("add tools config --kinds Gizmo", "the kinds are `Gadget`, `Widget`");
    project.run("add tools config --kinds Widget").exits(0).says("1 kind");
    project.write("config/z.yaml", crd("Gizmo", "size"));
    project.run("update tools").exits(0).says("0 changes");
    project.run("add tools config --kinds Gadget.example.com").exits(0);
    project.run("check").exits(0).says("2 pinned files");

    let manifest = project.read("crds/crds.toml");
    assert!(manifest.ends_with("kinds = [\"Widget\", \"Gadget.example.com\"]\n"), "{manifest}");
    project.write("crds/crds.toml", manifest.replace("\"Widget\"", "\"Gizmo\""));
    project.run("check").exits(1).says("lists Gizmo").says("widget.yaml is not among the `kinds`");
    project.run("update tools --force").exits(0).says("Widget: kind removed").says("Gizmo: new kind");
    project.run("add tools config").exits(0);
    assert!(!project.read("crds/crds.toml").contains("kinds"));
    project.run("check").exits(0).says("3 pinned files");
}

#[test]
fn a_folder_on_github_brings_the_kinds_that_a_release_adds() {
    for is_served in [false, true] {
        let project = Sandbox::new();
        for (file, text) in [
            ("v1/config/crd/bases/w.yaml", widget()),
            ("v1/config/crd/patches/w.yaml", PATCH.into()),
            ("v1/config/crd/README.md", gadget()),
            ("v2/config/crd/bases/w.yaml", widget()),
            ("v2/config/crd/bases/g.yml", gadget()),
        ] {
            project.write(&format!("mirror/acme/tools/{file}"), text);
        }
        let server = Server::of_folder(project.path("mirror"));
        let mirror = if is_served { server.url("").into() } else { project.path("mirror").into_os_string() };
        let run = |arguments| Run::of(project.command(arguments).env("CRDS_MIRROR", &mirror));
        run("add tools github:acme/tools@v1/config/absent").exits(2).says("not found");
        run("add tools github:acme/tools@v1/config/crd/").exits(0).says("1 kind");
        run("update tools --to v2").exits(0).says("Gadget: new kind");
        assert!(project.read("crds/crds.toml").contains("\"github:acme/tools@v2/config/crd\""));
        std::fs::remove_dir_all(project.path("crds/tools")).unwrap();
        run("sync").exits(0).says("2 files fetched");
        run("check").exits(0);
        run("update tools --to v1").exits(2).says("--drop-missing");
    }
}

#[test]
fn excluded_files_stay_out_through_checks_and_updates() {
    for (folder, source) in [("config", "config"), ("mirror/acme/tools/v1/config", "github:acme/tools@v1/config")] {
        let project = Sandbox::new();
        let write = |name: &str, text: &str| project.write(&format!("{folder}/{name}"), text);
        write("gadget.yaml", &gadget());
        write("widget-Default.yaml", &widget());
        write("widget-Preview.yaml", &crd("Widget", "swing"));
        project.refuses(&format!("add tools {source}"), "--exclude GLOB");
        write("tests/deep/broken.yaml", "a: [");
        // Only what is below the source counts, and not the name of its folder.
        let add = format!("add tools {source} --exclude *-Preview.yaml --exclude tests --exclude config");
        project.run(&add).exits(0).says("2 kinds");
        project.run(&add).exits(0);
        let manifest = project.read("crds/crds.toml");
        assert!(manifest.ends_with("exclude = [\"*-Preview.yaml\", \"tests\", \"config\"]\n"), "{manifest}");
        assert!(project.read("crds/crds.lock").contains("format = 3"));

        write("gizmo-Preview.yaml", &crd("Gizmo", "size"));
        project.run("check").exits(0);
        project.run("update tools").exits(0).says("0 changes");
        project.run(&format!("update tools {source}")).exits(0).says("0 changes");
        project.run(&format!("add tools {source}")).exits(0).says("2 kinds");
        project.delete("crds/tools/widget.yaml");
        project.run("sync").exits(0);
        assert_eq!(
            (project.read("crds/tools/widget.yaml"), project.read("crds/crds.toml")),
            (widget(), manifest.clone())
        );

        project.write("crds/crds.toml", manifest.replace("*-Preview.yaml", "{*-Default,gadget}.yaml"));
        project.run("check").exits(1).says("tools/gadget.yaml comes from a file that `exclude`");
        project.run("update tools").exits(0).says("spec.swing").says("Gadget: kind removed").says("Gizmo: new kind");
        project.run("check").exits(0);
        project.run("remove tools").exits(0);
        assert!(project.read("crds/crds.lock").contains("format = 1"));
    }
}

#[test]
fn an_exclusion_needs_a_folder_and_must_leave_something() {
    let project = Sandbox::new();
    project.write("config/w.yaml", widget());
    project.refuses("add tools config/w.yaml --exclude w.yaml", "a source that is a folder");
    project.refuses("add tools config --exclude *.yaml", "config");
    project.refuses("add tools config --exclude {a", "unclosed");
}
