use crate::check::pinned;
use crate::fixtures::{bundle, crd, gadget, widget};
use crate::sandbox::{Run, Sandbox};
use crate::server::{Server, reply};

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
fn a_mirror_that_does_not_exist_is_not_bypassed() {
    let (project, proxy) = (pinned(), Server::replying(&[reply("403 Forbidden", "")]));
    project.delete("crds/tools/widget.yaml");
    let before = project.snapshot();
    for mirror in ["mirorr", "Cargo.toml", "http:/127.0.0.1", " "] {
        for command in ["sync", "update tools --drop-missing", "add gateway", "add more github:acme/tools@v1/config"] {
            let variables = [("CRDS_MIRROR", mirror), ("https_proxy", &proxy.url(""))];
            Run::of(project.command(command).envs(variables)).exits(2).says("there is no such folder");
        }
    }
    assert!(proxy.requests().is_empty() && project.snapshot() == before);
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

/// Runs `commands` in another checkout, and takes its manifest and lock, as a pull does where git ignores the rest.
pub fn pull(project: &Sandbox, commands: &[&str]) {
    let tracked = ["crds.toml", "crds.lock"];
    tracked.iter().for_each(|file| project.write(&format!("theirs/{file}"), project.read(&format!("crds/{file}"))));
    commands.iter().for_each(|command| drop(project.run(&format!("--dir theirs {command}")).exits(0)));
    tracked.iter().for_each(|file| project.write(&format!("crds/{file}"), project.read(&format!("theirs/{file}"))));
}

#[test]
fn a_pulled_lock_replaces_and_deletes_untouched_files() {
    let project = pinned();
    project.write("mirror/acme/tools/v2/all.yaml", crd("Widget", "colour"));
    pull(&project, &["update tools --to v2 --drop-missing"]);
    project.run("check").exits(1).says("widget.yaml is from an earlier lock").says("gadget.yaml is no longer pinned");
    project.refuses("validate mirror", "from an earlier lock");
    project.run("sync").exits(0).never_says("local edits");
    assert_eq!(project.read("crds/tools/widget.yaml"), crd("Widget", "colour"));
    project.run("check").exits(0);

    pull(&project, &["remove tools"]);
    project.run("sync").exits(0).says("Removed crds/tools/widget.yaml");
    assert!(!project.path("crds/tools").exists());
    assert_eq!(project.read("crds/.written/.gitignore"), "*\n");
}

#[test]
fn a_pulled_lock_spares_edits_and_only_copies() {
    let project = pinned();
    project.pipe(&gadget(), "add piped -").exits(0);
    project.write("mirror/acme/tools/v2/all.yaml", crd("Widget", "colour"));
    let edited = ["crds/tools/widget.yaml", "crds/tools/gadget.yaml"];
    edited.iter().for_each(|file| project.write(file, "edited"));
    pull(&project, &["update tools --to v2 --drop-missing", "remove piped"]);
    project
        .run("sync")
        .exits(1)
        .says("widget.yaml has local edits")
        .says("gadget.yaml has local")
        .says("it was piped in");
    assert_eq!(edited.map(|file| project.read(file)), ["edited"; 2]);
    assert_eq!(project.read("crds/piped/gadget.yaml"), gadget());
    project.run("sync --force").exits(0);
    project.run("check").exits(0);
}

#[test]
fn a_lost_lock_deletes_nothing() {
    let project = pinned();
    project.delete("crds/crds.lock");
    project.run("sync").exits(1).says("which the lock lacks");
    assert!(project.path("crds/tools/widget.yaml").exists());
}
