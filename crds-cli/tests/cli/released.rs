//! A project whose pins were written by release 0.1.0, from every form of source that it had.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

fn released() -> Sandbox {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let target = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &target)
            } else {
                fs::copy(entry.path(), target).unwrap();
            }
        }
    }
    let project = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"), &project.path(""));
    project
}

#[test]
fn it_opens_whole_and_no_command_rewrites_it() {
    let project = released();
    let before = project.snapshot();
    project.run("check").exits(0).says("9 pinned files");
    project.run("expand crds/bundle crds/folder").exits(0).says("pub struct Lamp ").says("pub struct Desk ");
    for family in ["bundle", "folder", "list", "slashed"] {
        fs::remove_dir_all(project.path(&format!("crds/{family}"))).unwrap();
    }
    project.run("sync").exits(0).says("6 files fetched");
    for family in ["bundle", "folder", "list", "own", "piped", "slashed"] {
        project.run(&format!("update {family}")).exits(0).says("0 changes");
    }
    fs::remove_dir_all(project.path("crds/.written")).unwrap();
    assert!(project.snapshot() == before);
}

#[test]
fn its_pins_are_protected_and_can_be_moved() {
    let project = released();
    project.refuses("remove piped", "it was piped in");
    project.write("mirror/o/r/v2/shelf.yaml", project.read("crds/slashed/shelf.yaml"));
    project.run("update slashed --to v2").exits(0);
    project.run("update folder config").exits(0);
    project.run("remove url").exits(0);
    project.run("check").exits(0).says("8 pinned files");
}
