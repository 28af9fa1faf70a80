use crate::check::pinned;
use crate::fixtures::{crd, gadget, widget};
use crate::sandbox::Sandbox;

#[test]
fn moving_to_a_ref_re_pins_prints_the_diff_and_keeps_comments() {
    let project = pinned();
    let commented = |manifest: String| {
        format!("# Ours.\n{manifest}").replace("    \"github", "    # As in production.\n    \"github")
    };
    project.write("crds/crds.toml", commented(project.read("crds/crds.toml")));
    let expected = project.read("crds/crds.toml").replace("@v1", "@v2");
    project.write("mirror/acme/tools/v2/all.yaml", crd("Widget", "colour"));
    project.refuses("update tools --to v2", "no longer define Gadget.example.com").says("--drop-missing");
    project
        .run("update tools --to v2 --drop-missing")
        .exits(0)
        .says("Gadget: kind removed")
        .says("Widget v1 spec.colour: new field (string)");
    assert_eq!(project.read("crds/crds.toml"), expected);
    assert_eq!(project.read("crds/tools/widget.yaml"), crd("Widget", "colour"));
    assert!(!project.path("crds/tools/gadget.yaml").exists());
    project.run("check").exits(0);
}

#[test]
fn an_edited_file_is_neither_overwritten_nor_deleted_unless_forced() {
    for file in ["crds/tools/widget.yaml", "crds/tools/gadget.yaml"] {
        let project = pinned();
        project.write("mirror/acme/tools/v2/all.yaml", crd("Widget", "colour"));
        project.write(file, "edited");
        project.refuses("update tools --to v2 --drop-missing", "has local edits");
        project.refuses("remove tools", "has local edits");
        project.run("update tools --to v2 --drop-missing --force").exits(0).says("spec.size: field removed");
    }
}

#[test]
fn a_source_that_is_gone_is_dropped_only_on_request() {
    let project = Sandbox::new();
    for (file, text) in [("v1/w.yaml", widget()), ("v1/g.yaml", gadget()), ("v2/w.yaml", widget())] {
        project.write(&format!("mirror/acme/tools/{file}"), text);
    }
    project.run("add tools github:acme/tools@v1/w.yaml github:acme/tools@v1/g.yaml").exits(0);
    project
        .refuses("update tools --to v2", "cannot fetch github:acme/tools@v2/g.yaml: not found")
        .says("--drop-missing");
    project.refuses("update tools --to typo --drop-missing", "None of the family's sources was found");
    project.refuses("update tools --to ../v2", "a ref is");
    project.run("update tools --to v2 --drop-missing").exits(0).says("Gadget: kind removed");
    project.run("check").exits(0);
}

#[test]
fn new_sources_or_an_edited_manifest_re_pin() {
    let project = pinned();
    project.write("w.yaml", widget());
    project.write("crds/crds.toml", "[tools]\nsources = ['../w.yaml']\n");
    project.run("update tools").exits(0);
    project.refuses("update tools --to v2", "give the new sources instead");
    project.pipe(&gadget(), "update tools -").exits(0).says("Gadget: new kind (v1)");
    project.run("update tools").exits(0).says("piped CRDs stay as they are");
    project.run("check").exits(0).says("2 pinned files");
}

#[test]
fn a_run_that_was_killed_before_the_lock_is_finished_by_running_it_again() {
    let project = pinned();
    let old_lock = project.read("crds/crds.lock");
    project.write("mirror/acme/tools/v2/all.yaml", crd("Widget", "colour"));
    project.run("update tools --to v2 --drop-missing").exits(0);
    let finished = project.snapshot();
    project.write("crds/crds.lock", old_lock);
    project.run("update tools --to v2 --drop-missing").exits(0);
    assert!(project.snapshot() == finished);
}

#[test]
fn removing_a_family_leaves_other_files() {
    let project = pinned();
    project.refuses("remove tool", "the pinned families are: tools");
    project.write("crds/tools/NOTES.md", "mine");
    project.run("remove tools").exits(0);
    assert_eq!(project.read("crds/tools/NOTES.md"), "mine");
    project.run("check").exits(0).says("0 pinned files");
}

#[test]
fn a_file_that_is_its_own_source_is_re_pinned_in_place_and_never_deleted() {
    let project = Sandbox::new();
    project.write("crds/mine/widget.yaml", widget());
    project.run("add mine crds/mine/widget.yaml").exits(0);
    project.run("add mine ./crds/mine").exits(0);
    project.write("crds/mine/widget.yaml", crd("Widget", "colour"));
    project.run("update mine").exits(0);
    project.run("check").exits(0);
    project.run("remove mine").exits(0);
    assert_eq!(project.read("crds/mine/widget.yaml"), crd("Widget", "colour"));
}

#[test]
fn a_kind_that_leaves_its_source_is_dropped_only_on_request_however_the_source_moves() {
    let project = pinned();
    project.write("mirror/acme/tools/v2/all.yaml", widget());
    project.refuses("update tools github:acme/tools@v2/all.yaml", "--drop-missing");
    project.write("mirror/acme/tools/v1/all.yaml", widget());
    project.refuses("update tools", "--drop-missing");
    project.write("crds/crds.toml", project.read("crds/crds.toml").replace("@v1", "@v2"));
    project.refuses("update tools", "--drop-missing");
    project.run("update tools --drop-missing").exits(0).says("Gadget: kind removed");
}

#[test]
fn a_dry_run_prints_the_diff_and_writes_nothing() {
    let project = pinned();
    project.write("mirror/acme/tools/v2/all.yaml", crd("Widget", "colour"));
    let before = project.snapshot();
    let run = project.run("update tools --to v2 --drop-missing --dry-run").exits(0).says("spec.colour: new field");
    run.says("Would write crds/tools/widget.yaml").says("Would remove crds/tools/gadget.yaml");
    assert!(project.snapshot() == before);
}
