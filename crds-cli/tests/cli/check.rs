use crate::fixtures::{bundle, crd, gadget, widget};
use crate::sandbox::Sandbox;

pub fn pinned() -> Sandbox {
    let project = Sandbox::new();
    project.write("mirror/acme/tools/v1/all.yaml", bundle());
    project.run("add tools github:acme/tools@v1/all.yaml").exits(0);
    project
}

#[test]
fn files_that_disagree_with_the_lock_are_each_named() {
    let project = pinned();
    project.delete("crds/tools/gadget.yaml");
    project.write("crds/tools/widget.yaml", "edited");
    project.write("crds/tools/extra.yaml", gadget());
    project.write("crds/mine/own.yaml", gadget());
    let run =
        project.run("check").exits(1).says("tools/gadget.yaml is missing").says("tools/widget.yaml has local edits");
    run.says("extra.yaml is not in the lock").says("3 problems");
}

#[test]
fn a_manifest_that_disagrees_with_the_lock_fails() {
    let project = pinned();
    project.write("crds/crds.toml", project.read("crds/crds.toml").replace("@v1", "@v2"));
    project
        .run("check")
        .exits(1)
        .says("lists github:acme/tools@v2/all.yaml, which the lock lacks")
        .says("does not list");
}

#[test]
fn a_local_source_that_changed_fails_and_one_that_is_gone_does_not() {
    let project = Sandbox::new();
    project.write("w.yaml", widget());
    project.run("add tools w.yaml").exits(0);
    project.write("w.yaml", crd("Widget", "colour"));
    project.run("check").exits(1).says("no longer what ../w.yaml holds");
    project.delete("w.yaml");
    project.run("check").exits(0);
}

#[test]
fn a_checkout_with_windows_line_ends_is_intact() {
    let project = pinned();
    for file in ["crds/crds.toml", "crds/crds.lock", "crds/tools/widget.yaml", "mirror/acme/tools/v1/all.yaml"] {
        project.write(file, project.read(file).replace('\n', "\r\n"));
    }
    project.write("crds/crds.toml", format!("\u{feff}{}", project.read("crds/crds.toml")));
    let before = project.snapshot();
    for command in ["check", "sync", "update tools"] {
        project.run(command).exits(0);
    }
    assert!(project.snapshot() == before);
}

#[test]
fn a_folder_with_no_pins_or_a_damaged_lock_cannot_be_checked() {
    Sandbox::new().refuses("check", "nothing is pinned in crds");
    let project = pinned();
    project.write("crds/crds.lock", project.read("crds/crds.lock").replace("tools/widget", "../widget"));
    for command in ["check", "sync --force", "remove tools --force"] {
        project.refuses(command, "crds.lock: [[file]] number 2");
    }
}

#[test]
fn a_checkout_without_git_lfs_is_told_so() {
    let project = pinned();
    project.write("crds/tools/widget.yaml", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    project.run("check").exits(1).says("tools/widget.yaml is a Git LFS pointer");
}
