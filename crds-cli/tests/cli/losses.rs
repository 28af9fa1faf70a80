//! A file that cannot be fetched again is never lost without `--force`.

use crate::check::pinned;
use crate::fixtures::{bundle, crd, gadget, widget};
use crate::sandbox::Sandbox;
use crate::server::{Server, ok, reply};

const FILE: &str = "crds/mine/widget.yaml";

#[test]
fn a_hand_written_file_is_not_overwritten_from_another_source() {
    for listed in [FILE, "crds/mine"] {
        let project = Sandbox::new();
        project.write(FILE, widget());
        project.write("other.yaml", crd("Widget", "colour"));
        project.write("alike.yaml", format!("# Another comment.\n{}", widget()));
        project.run(&format!("add mine {listed}")).exits(0);
        project.refuses("update mine other.yaml", "it is its own source");
        project.refuses(&format!("update mine alike.yaml {listed}"), "it is its own source");
        project.pipe(&crd("Widget", "colour"), "update mine -").exits(2).says("it is its own source");
        project.run("update mine other.yaml --force").exits(0);
        assert_eq!(project.read(FILE), crd("Widget", "colour"));
    }
}

#[cfg(unix)]
#[test]
fn a_hand_written_file_outlives_its_pin_however_it_was_named() {
    for source in ["link.yaml", "linked/widget.yaml", "linked"] {
        let project = Sandbox::new();
        project.write(FILE, widget());
        std::os::unix::fs::symlink(FILE, project.path("link.yaml")).unwrap();
        std::os::unix::fs::symlink("crds/mine", project.path("linked")).unwrap();
        project.run(&format!("add mine {source}")).exits(0);
        project.run("remove mine").exits(0);
        project.run("sync").exits(0);
        assert_eq!(project.read(FILE), widget());
    }
}

#[test]
fn a_piped_pin_is_replaced_only_by_piping_its_kind() {
    let project = Sandbox::new();
    project.pipe(&bundle(), "add mine -").exits(0);
    project.write("other.yaml", crd("Widget", "shape"));
    project.refuses("remove mine", "it was piped in");
    project.refuses("update mine other.yaml", "it was piped in");

    project.pipe(&crd("Widget", "colour"), "update mine -").exits(0).says("1 other kind").never_says("Gadget");
    assert_eq!(project.read(FILE), crd("Widget", "colour"));
    project.run("check").exits(0).says("2 pinned files");
    project.pipe(&widget(), "update mine - --drop-missing").exits(2).says("it was piped in");
    project.pipe(&widget(), "update mine - --drop-missing --force").exits(0).says("Gadget: kind removed");
    project.run("remove mine --force").exits(0);
    assert!(!project.path("crds/mine").exists());
}

#[test]
fn piping_one_kind_keeps_the_familys_other_pins_and_sources() {
    let project = pinned();
    project.pipe(&crd("Widget", "colour"), "update tools -").exits(0);
    project.run("update tools").exits(0).says("piped CRDs stay as they are");
    assert_eq!(project.read("crds/tools/widget.yaml"), crd("Widget", "colour"));
    project.delete("crds/tools/gadget.yaml");
    project.run("sync").exits(0);
    project.run("check").exits(0).says("2 pinned files");
}

#[test]
fn a_pin_whose_local_source_is_gone_or_changed_is_the_only_copy() {
    let project = Sandbox::new();
    project.write("w.yaml", widget());
    project.write("g.yaml", gadget());
    project.write("other.yaml", crd("Widget", "shape"));
    project.run("add mine w.yaml g.yaml").exits(0);
    project.write("w.yaml", crd("Widget", "colour"));
    project.refuses("remove mine", "its source no longer has it");
    project.run("update mine").exits(0);
    project.delete("w.yaml");
    for command in ["remove mine", "update mine --drop-missing", "update mine g.yaml", "update mine other.yaml g.yaml"]
    {
        project.refuses(command, "mine/widget.yaml cannot be fetched again");
    }
    project.run("update mine --drop-missing --force").exits(0);
    project.run("remove mine").exits(0);
}

#[test]
fn a_pin_is_not_deleted_once_its_server_says_that_it_lacks_it() {
    for (later, code) in [
        (reply("403 Expired", ""), 2),
        (reply("404 Not Found", ""), 2),
        (ok(&crd("Widget", "colour")), 2),
        (ok(&bundle()), 0),
        (reply("503 Busy\r\nRetry-After: 3600", ""), 0),
    ] {
        let (project, server) = (Sandbox::new(), Server::replying(&[ok(&bundle()), later]));
        project.run(&format!("add mine {}", server.url("signature/all.yaml"))).exits(0);
        project.run("remove mine").exits(code);
        assert_eq!((project.path(FILE).exists(), server.requests().len()), (code != 0, 2));
    }
}
