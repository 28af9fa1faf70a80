//! Sources that are stored without a part of their URL.

use crate::fixtures::{crd, gadget, widget};
use crate::sandbox::Sandbox;
use crate::server::{Server, ok, send};
use crate::sync::pull;

const FILE: &str = "crds/w/widget.yaml";

/// Without a query or a password, it has another Widget.
fn server() -> Server {
    Server::start(|head, stream| {
        let file = match head.split(' ').nth(1).unwrap().split_once('?') {
            Some((_, "id=2")) => gadget(),
            Some((_, "id=3")) => crd("Widget", "newer"),
            None if !head.contains("Basic") => crd("Widget", "other"),
            _ => widget(),
        };
        send(stream, &ok(&file));
    })
}

#[test]
fn nothing_is_fetched_or_lost_by_what_is_left_of_a_url() {
    let server = server();
    let bare = server.url("o/r/releases/download/v1/w.yaml");
    for whole in [format!("{bare}?id=1"), format!("{bare}?s3cr3t"), bare.replace("://", "://me:s3cr3t@")] {
        let project = Sandbox::new();
        project.run(&format!("add w {whole}")).exits(0);
        project.write("other.yaml", crd("Widget", "other"));
        project.refuses(&format!("update w {bare}"), "a part of its URL was not stored");
        let requests = server.requests().len();
        for command in ["remove w", "update w other.yaml"] {
            project.refuses(command, "a part of its URL was not stored");
        }
        for options in ["", " --drop-missing --force", " --to v2", " --dry-run"] {
            project.refuses(&format!("update w{options}"), "give the whole URL");
        }
        project.delete(FILE);
        project.refuses("sync", "give the whole URL");
        project.refuses("check --against other.yaml", "w.yaml");
        project.delete("crds/crds.lock");
        project.refuses("update w", "give the whole URL");
        assert_eq!(server.requests().len(), requests);

        project.run(&format!("add w {whole}")).exits(0);
        project.run("check").exits(0);
        project.run("remove w --force").exits(0);
    }
}

#[test]
fn a_pulled_lock_neither_replaces_nor_deletes_such_a_pin() {
    let (project, server) = (Sandbox::new(), server());
    project.run(&format!("add w {}", server.url("dl?id=1"))).exits(0);
    for (command, note) in [
        (format!("update w {}", server.url("dl?id=3")), "give the whole URL"),
        (format!("update w {}", server.url("dl")), "a part of its URL was not stored"),
        ("remove w".to_owned(), "a part of its URL was not stored"),
    ] {
        pull(&project, &[&format!("{command} --force")]);
        project.run("sync").exits(1).says(note);
        assert_eq!(project.read(FILE), widget());
    }
}

#[test]
fn urls_that_differ_only_in_their_queries_are_not_taken_for_one() {
    let (project, server) = (Sandbox::new(), server());
    let [one, two, three] = [1, 2, 3].map(|id| server.url(&format!("dl?id={id}")));
    project.run(&format!("add w {one} {two} {one}")).exits(0).says("2 kinds");
    assert_eq!(project.read("crds/crds.toml").matches("/dl?***").count(), 2);
    assert!(project.read("crds/crds.lock").contains("format = 2"));
    project.refuses(&format!("update w {one} --drop-missing"), "w/gadget.yaml cannot be fetched again");
    project.run(&format!("update w {three} {two}")).exits(0).says("spec.newer: new field");

    let by_hand = format!("[w]\nsources = ['{one}', '{two}']\n");
    project.write("crds/crds.toml", &by_hand);
    project.run("update w").exits(0);
    project.run("check").exits(0);
    assert_eq!((project.read("crds/crds.toml"), project.read(FILE)), (by_hand, widget()));
}
