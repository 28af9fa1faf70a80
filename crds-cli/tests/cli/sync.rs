use crate::check::pinned;
use crate::fixtures::{bundle, widget};
use crate::sandbox::Sandbox;

#[test]
fn missing_files_come_back_as_they_were() {
    let project = pinned();
    let before = project.snapshot();
    std::fs::remove_dir_all(project.path("crds/tools")).unwrap();
    project.run("sync").exits(0).says("2 files fetched");
    assert!(project.snapshot() == before);
    project.delete("mirror/acme/tools/v1/all.yaml");
    project.run("sync").exits(0).says("0 files fetched");
}

#[test]
fn an_edited_file_stays_unless_forced() {
    let project = pinned();
    project.write("crds/tools/widget.yaml", "edited");
    project.run("sync").exits(1).says("tools/widget.yaml has local edits");
    assert_eq!(project.read("crds/tools/widget.yaml"), "edited");
    project.run("sync --force").exits(0);
    project.run("check").exits(0);
}

#[test]
fn one_wrong_digest_stops_every_file() {
    let project = pinned();
    std::fs::remove_dir_all(project.path("crds/tools")).unwrap();
    project.write("mirror/acme/tools/v1/all.yaml", bundle().replace("The Widget", "A Widget"));
    project.refuses("sync", "github:acme/tools@v1/all.yaml no longer gives the pinned tools/widget.yaml");
}

#[test]
fn a_mirror_is_the_only_source() {
    let project = pinned();
    project.delete("crds/tools/widget.yaml");
    project.delete("mirror/acme/tools/v1/all.yaml");
    project.refuses("sync", "not found (CRDS_MIRROR is ");
}

#[test]
fn a_piped_file_comes_back_only_by_piping_it_again() {
    let project = Sandbox::new();
    project.pipe(&widget(), "add cluster -").exits(0);
    project.delete("crds/cluster/widget.yaml");
    project.refuses("sync", "pipe it to `cargo crds add` again");
    project.pipe(&widget(), "add cluster -").exits(0);
    project.run("check").exits(0);
}
