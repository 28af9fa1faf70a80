//! Pins that earlier releases wrote. Those of charts are rendered in `outside`.

use std::fs;

use crate::released_project::released;
use crate::sandbox::Sandbox;

/// The families in `fetched` come back from their sources. An update of them, or of those in `kept`, changes no byte.
fn opens_whole(project: &Sandbox, files: usize, fetched: &[&str], kept: &[&str]) {
    let before = project.snapshot();
    project.run("check").exits(0).says(&format!("{files} pinned files"));
    project.run("expand crds/folder crds/signed").exits(0).says("pub struct Desk ").says("pub struct Safe ");
    fetched.iter().for_each(|family| fs::remove_dir_all(project.path(&format!("crds/{family}"))).unwrap());
    project.run("sync").exits(0);
    for family in fetched.iter().chain(kept) {
        project.run(&format!("update {family}")).exits(0).says("0 changes");
    }
    fs::remove_dir_all(project.path("crds/.written")).unwrap();
    assert!(project.snapshot() == before);
}

#[test]
fn they_open_whole_and_no_command_rewrites_them() {
    opens_whole(&released("first"), 10, &["bundle", "folder", "list", "slashed", "url"], &["own", "piped"]);
    opens_whole(&released("second"), 9, &["folder", "repository", "url"], &["piped"]);
}

#[test]
fn they_are_protected_and_can_be_moved() {
    let project = released("first");
    project.refuses("remove piped", "it was piped in");
    project.write("mirror/o/r/v2/shelf.yaml", project.read("crds/slashed/shelf.yaml"));
    project.run("update slashed --to v2").exits(0);
    project.run("update folder config").exits(0);
    project.run("remove url").exits(0);
    project.run("check").exits(0).says("9 pinned files");
}

#[test]
fn a_signed_url_that_was_stored_bare_is_protected_and_is_marked_once_it_is_given_again() {
    for (release, command) in [("first", "add"), ("first", "update"), ("second", "add"), ("second", "update")] {
        let project = released(release);
        project.refuses("remove signed", "signed/safe.yaml cannot be fetched again");
        project.write("site/safe.yaml?signature=new", project.read("crds/signed/safe.yaml"));
        let manifest = project.read("crds/crds.toml");
        let bare = manifest.split('"').find(|text| text.ends_with("/safe.yaml")).unwrap();
        project.run(&format!("{command} signed {bare}?signature=new")).exits(0);
        assert_eq!(project.read("crds/crds.toml"), manifest.replace("/safe.yaml\"", "/safe.yaml?***\""));
        project.run("check").exits(0);
        project.refuses("update signed", "give the whole URL");
    }
}

#[test]
fn a_whole_url_in_the_manifest_stays_and_is_fetched() {
    let project = released("second");
    let manifest = project.read("crds/crds.toml");
    project.write("site/safe.yaml?signature=s3cr3t", project.read("crds/whole/safe.yaml") + "# Newer.\n");
    project.run("update whole").exits(0).says("Wrote crds/whole/safe.yaml");
    assert_eq!(project.read("crds/crds.toml"), manifest);
    project.run("check").exits(0);
}
