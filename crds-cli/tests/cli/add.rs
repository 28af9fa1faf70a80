use crate::fixtures::{bundle, crd, crd_with, gadget, widget};
use crate::sandbox::{Run, Sandbox};

#[test]
fn a_lone_crd_is_kept_byte_for_byte() {
    let project = Sandbox::new();
    let saved_on_windows = format!("\u{feff}---\n{}\n---\n# the end", widget()).replace('\n', "\r\n");
    project.write("mirror/acme/tools/v1/config/w.yaml", &saved_on_windows);
    project
        .run("add tools github:acme/tools@v1/config/w.yaml --license MIT")
        .exits(0)
        .says("Pinned tools: 1 kind, under MIT");
    assert_eq!(project.read("crds/tools/widget.yaml"), saved_on_windows);
    assert_eq!(
        project.read("crds/crds.toml"),
        "[tools]\nlicense = \"MIT\"\nsources = [\n    \"github:acme/tools@v1/config/w.yaml\",\n]\n"
    );
    project.run("check").exits(0);
}

#[test]
fn a_bundle_is_split_by_kind_and_its_other_objects_are_left_out() {
    let project = Sandbox::new();
    project.write("install.yaml", bundle());
    project.run("add tools install.yaml").exits(0);
    assert_eq!(project.read("crds/tools/widget.yaml"), format!("---\n{}", widget()));
    assert_eq!(project.read("crds/tools/gadget.yaml"), format!("---\n{}", gadget()));
    assert!(project.read("crds/crds.lock").contains("source = \"../install.yaml\""));

    project.write("one.yaml", format!("{}---\nkind: Secret\nstringData: {{password: hunter2}}\n", widget()));
    project.run("add one one.yaml").exits(0);
    assert_eq!(project.read("crds/one/widget.yaml"), widget());
}

#[test]
fn a_list_from_kubectl_loses_what_the_server_set() {
    let project = Sandbox::new();
    let item = |crd: String| format!("{crd}status: {{storedVersions: [v1]}}").replace('\n', "\n  ");
    let list = format!("apiVersion: v1\nkind: List\nitems:\n- {}\n- {}\n", item(crd("Widget", "'on'")), item(gadget()));
    project.pipe(&list, "add cluster -").exits(0);
    assert!(!project.read("crds/cluster/widget.yaml").contains("storedVersions"));
    project.pipe(&list, "diff - crds/cluster").exits(0).says("0 changes");
    project.run("check").exits(0);
}

#[test]
fn a_folder_gives_the_crds_in_it() {
    let project = Sandbox::new();
    project.write("config/bases/w.yml", widget());
    project.write("config/kustomization.yaml", "kind: Kustomization\n");
    project.run("add tools config").exits(0);
    assert!(project.read("crds/crds.toml").contains("\"../config\""));
    assert!(project.read("crds/crds.lock").contains("\"../config/bases/w.yml\""));
    project.refuses("add tools mirror", "mirror: no YAML or JSON file in this folder");
}

#[test]
fn groups_that_share_a_kind_get_a_file_each() {
    let project = Sandbox::new();
    let backup = |group| crd_with(group, "Backup", "{type: object}");
    project.pipe(&format!("{}---\n{}", backup("a.example"), backup("b.example")), "add both -").exits(0);
    assert_eq!(project.read("crds/both/backup.a.example.yaml"), backup("a.example"));

    project.pipe(&backup("a.example"), "add later -").exits(0);
    project.pipe(&backup("b.example"), "add later -").exits(0);
    assert_eq!(project.read("crds/later/backup.yaml"), backup("a.example"));
    assert_eq!(project.read("crds/later/backup.b.example.yaml"), backup("b.example"));
}

#[test]
fn adding_again_extends_a_family_and_never_changes_a_pin() {
    let project = Sandbox::new();
    project.write("w.yaml", widget());
    project.write("g.yaml", gadget());
    project.run("add tools w.yaml").exits(0);
    project.run("add tools w.yaml g.yaml").exits(0).says("gadget.yaml").never_says("widget.yaml");
    project.write("other.yaml", widget());
    project.refuses("add tools other.yaml", "Widget.example.com is defined by both ../w.yaml and ../other.yaml");
    project.write("w.yaml", crd("Widget", "colour"));
    project.refuses("add tools w.yaml", "re-pin it with `cargo crds update tools`");
}

#[test]
fn a_file_that_is_already_there_is_adopted_if_equal_and_else_kept() {
    let project = Sandbox::new();
    project.write("w.yaml", widget());
    project.write("crds/same/widget.yaml", widget());
    project.run("add same w.yaml").exits(0);
    project.write("crds/mine/widget.yaml", "my notes");
    project.refuses("add mine w.yaml", "pass --force");
    project.run("add mine w.yaml --force").exits(0);
    assert_eq!(project.read("crds/mine/widget.yaml"), widget());
}

#[test]
fn what_is_not_a_set_of_crds_is_refused() {
    let project = Sandbox::new();
    for (text, message) in [
        ("apiVersion: example.com/v1\nkind: Widget\n".into(), "holds a \"Widget\" object"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n".into(), "Git LFS pointer"),
        (String::new(), "holds no CustomResourceDefinition"),
        (format!("{}---\n{}", widget(), crd("Widget", "colour")), "two different definitions of `Widget`"),
        (widget().replace("kind: Widget,", "kind: ../../Widget,"), "spec.names.kind"),
    ] {
        project.write("in.yaml", text);
        project.refuses("add tools in.yaml", message).says("in.yaml");
    }
    project.write("chart-1.0.0.tgz", b"\x1f\x8b\x08\x00\xff");
    project.refuses("add tools chart-1.0.0.tgz", "packaged Helm chart").says("write `helm:` before");
    project.refuses("add ../tools in.yaml", "a family's name");
    project.refuses("add tools absent.yaml", "cannot fetch absent.yaml: not found");
    assert!(!project.path("crds").exists());
}

#[test]
fn a_catalogue_family_is_held_to_the_catalogues_digests() {
    let project = Sandbox::new();
    let listed = project.run("list --format json").exits(0).json();
    let source = listed["catalogue"][0]["files"][0]["source"].as_str().unwrap();
    project.write(&source.replacen("github:", "mirror/", 1).replacen('@', "/", 1), widget());
    project.refuses(&format!("add {}", listed["catalogue"][0]["name"].as_str().unwrap()), "no longer gives the pinned");
    project.refuses("add cert", "cert_manager, cilium");
}

#[test]
fn commands_that_run_at_once_lose_no_pin() {
    let project = Sandbox::new();
    project.write("w.yaml", widget());
    let children: Vec<_> =
        (0..6).map(|index| project.command(&format!("add f{index} w.yaml")).spawn().unwrap()).collect();
    let runs: Vec<_> = children.into_iter().map(Run::wait).collect();
    for (index, run) in runs.into_iter().enumerate() {
        let is_pinned = project.read("crds/crds.lock").contains(&format!("f{index}/"));
        run.exits(if is_pinned { 0 } else { 2 });
    }
    project.run("check").exits(0);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let project = Sandbox::new();
    project.write("w.yaml", widget());
    project.run("add first w.yaml").exits(0);
    std::os::unix::fs::symlink(project.path("mirror"), project.path("crds/tools")).unwrap();
    project.refuses("add tools w.yaml --force", "is a link");

    project.write("outside.txt", "mine");
    project.delete("crds/first/widget.yaml");
    std::os::unix::fs::symlink(project.path("outside.txt"), project.path("crds/first/widget.yaml")).unwrap();
    project.run("sync --force").exits(0);
    assert_eq!(project.read("outside.txt"), "mine");
}

#[test]
fn narrowing_a_family_that_has_other_sources_is_noted() {
    let project = Sandbox::new();
    project.write("own/gadget.yaml", crate::fixtures::crd("Sprocket", "size"));
    project.write("all.yaml", crate::fixtures::bundle());
    project.run("add tools own").exits(0).never_says("note");
    project.run("add tools all.yaml --kinds Widget").exits(0).says("holds for all sources of tools");
}
