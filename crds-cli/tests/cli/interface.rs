use serde_json::json;

use crate::check::pinned;
use crate::sandbox::{Run, Sandbox};

#[test]
fn help_completions_and_usage_errors_are_a_cargo_subcommands() {
    let project = Sandbox::new();
    project.run("--help").exits(0).says("Usage: cargo crds [OPTIONS] <COMMAND>").says("CRDS_MIRROR");
    project.run("completions bash").exits(0).says("--drop-missing");
    project.run("synk").exits(2).says("'sync'");
}

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let project = pinned();
    project.run("list").exits(0).says("    tools/widget.yaml  Widget v1\n").says("AGPL").never_says("\x1b");
    project.run("list --color always").exits(0).says("\x1b[1m");
}

#[test]
fn list_gives_json() {
    let project = pinned();
    project.delete("crds/tools/gadget.yaml");
    let listed = project.run("list --format json").exits(0).json();
    let (family, file) = (&listed["pinned"][0], &listed["pinned"][0]["files"][0]);
    assert_eq!(family["origins"], json!(["github:acme/tools@v1"]));
    assert_eq!(
        json!([file["path"], file["kind"], file["versions"], file["state"]]),
        json!(["tools/gadget.yaml", "Gadget", ["v1"], "missing"])
    );
    let catalogue: crds_pins::Manifest = include_str!("../../../crds/upstream/crds.toml").parse().unwrap();
    assert_eq!(listed["catalogue"].as_array().unwrap().len(), catalogue.families().len());
}

#[test]
fn the_folder_is_found_from_below_or_named() {
    let project = pinned();
    project.write("src/bin/main.rs", "");
    Run::of(project.command("check").current_dir(project.path("src/bin"))).exits(0).says("2 pinned files");
    project.run("add tools crds/tools/widget.yaml --dir deep/er").exits(0);
    project.delete("deep/er/tools/widget.yaml");
    Run::of(project.command("--dir ../deep/er sync").current_dir(project.path("src"))).exits(0).says("1 file fetched");
}

#[test]
fn a_workspace_member_with_no_pins_of_its_own_uses_the_roots() {
    let project = pinned();
    project.write("apps/shop/Cargo.toml", "[package]");
    let in_member = |arguments| Run::of(project.command(arguments).current_dir(project.path("apps/shop")));
    in_member("check").exits(2).says("nothing is pinned");
    project.write("Cargo.toml", "[workspace] # all of them\nmembers = ['apps/*']");
    in_member("check").exits(0).says("2 pinned files");
    in_member("add own ../../crds/tools/widget.yaml --dir crds").exits(0);
    in_member("check").exits(0).says("1 pinned file");
}
