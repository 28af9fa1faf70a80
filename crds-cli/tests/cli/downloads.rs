use std::io::Write;
use std::sync::mpsc;

use crate::check::pinned;
use crate::fixtures::{bundle, gadget, widget};
use crate::sandbox::{Run, Sandbox};
use crate::server::{Server, ok, reply, send};

const UNSIZED: &str = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n";

#[test]
fn a_redirect_is_followed_and_a_bundle_is_fetched_once() {
    let files = Server::replying(&[ok(&bundle())]);
    let front = Server::replying(&[reply(&format!("302 Found\r\nLocation: {}", files.url("real")), "")]);
    let project = Sandbox::new();
    project.run(&format!("add tools {}", front.url("all.yaml"))).exits(0);
    std::fs::remove_dir_all(project.path("crds/tools")).unwrap();
    project.run("sync").exits(0);
    project.run("check").exits(0);
    assert_eq!(files.requests().len(), 2);
}

#[test]
fn a_bad_download_names_its_source_and_changes_nothing() {
    // Cut at the end of a line, what is left is still a CRD.
    let whole = widget();
    let half = &whole[..whole.find("      schema:").unwrap()];
    let cases = [
        (vec![reply("404 Not Found", "")], "not found"),
        (vec![reply("503 Busy\r\nRetry-After: 0", &whole)], "status 503"),
        (vec![reply("206 Partial Content", half)], "status 206"),
        (vec![ok("\n<!DOCTYPE html>\n<title>Sign in</title>")], "an HTML page"),
        (vec![ok(&whole).replace(&whole, half)], "cut short"),
        (
            vec![format!("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n{half}\r\n", half.len())],
            "cut short",
        ),
        (vec![format!("{UNSIZED}{half}"), format!("{UNSIZED}{whole}")], "cut short"),
        (vec!["HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n".into()], "larger than the limit"),
        (vec![reply("302 Found\r\nLocation: /again", "")], "too many redirects"),
        (vec!["SSH-2.0\r\n\r\n".into()], "not valid HTTP"),
    ];
    let (project, good) = (pinned(), Server::replying(&[ok(&gadget())]));
    for (replies, message) in cases {
        for command in ["add more", "update tools"] {
            let bad = Server::replying(&replies).url("w.yaml");
            project.refuses(&format!("{command} {} {bad}", good.url("g.yaml")), message).says(&bad);
        }
    }
}

#[test]
fn a_body_that_only_the_closed_connection_ends_is_accepted() {
    let (project, server) = (Sandbox::new(), Server::replying(&[format!("{UNSIZED}{}", widget())]));
    project.run(&format!("add tools {}", server.url("w.yaml"))).exits(0);
    assert_eq!(project.read("crds/tools/widget.yaml"), widget());
}

#[test]
fn an_endless_body_is_refused() {
    let server = Server::start(|_, stream| {
        send(stream, UNSIZED);
        while stream.write_all(&[b'#'; 1 << 16]).is_ok() {}
    });
    pinned().refuses(&format!("add more {}", server.url("w.yaml")), "larger than the limit");
}

/// Starts `update`, and calls `meanwhile` when half the body is sent.
fn update_slowly(project: &Sandbox, meanwhile: impl FnOnce(&mut std::process::Child)) -> Run {
    let ((reached, halfway), (resume, resumed)) = (mpsc::channel(), mpsc::channel());
    let server = Server::start(move |_, stream| {
        let whole = ok(&widget());
        let (first, rest) = whole.split_at(whole.len() / 2);
        send(stream, first);
        reached.send(()).unwrap();
        resumed.recv().unwrap();
        send(stream, rest);
    });
    let mut child = project.command(&format!("update tools {}", server.url("w.yaml"))).spawn().unwrap();
    halfway.recv().unwrap();
    meanwhile(&mut child);
    resume.send(()).unwrap();
    Run::wait(child)
}

#[cfg(unix)]
#[test]
fn an_interrupt_changes_nothing() {
    let project = pinned();
    let before = project.snapshot();
    let run = update_slowly(&project, |child| {
        let kill = std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status();
        assert!(kill.unwrap().success());
        child.wait().unwrap();
    });
    assert_eq!(run.code, None);
    assert!(project.snapshot() == before);
}

#[test]
fn an_edit_made_during_a_download_is_kept() {
    for (file, message) in
        [("crds/tools/widget.yaml", "has local edits"), ("crds/crds.toml", "changed while this command ran")]
    {
        let project = pinned();
        update_slowly(&project, |_| project.write(file, "# edited")).exits(2).says(message);
        assert_eq!(project.read(file), "# edited");
    }
}

#[test]
fn credentials_are_sent_but_never_stored_or_shown() {
    let server = Server::start(|head, stream| {
        // "me:s3cr/t"
        let is_known = head.contains("Basic bWU6czNjci90") && head.contains("token=s3cr3t");
        send(stream, &if is_known { ok(&widget()) } else { reply("401 Unauthorized", "") });
    });
    let (project, url) = (Sandbox::new(), format!("http://me:s3cr%2Ft@{}/w.yaml?ref=v1&token=s3cr3t", server.address));
    project.run(&format!("add tools {url}")).exits(0).never_says("s3cr");
    assert!(project.read("crds/crds.lock").contains(&format!("http://***@{}/w.yaml?ref=v1&***", server.address)));
    assert!(
        project.snapshot().into_values().flatten().all(|bytes| !String::from_utf8(bytes).unwrap().contains("s3cr"))
    );

    project.delete("crds/tools/widget.yaml");
    project.refuses("sync", "give the whole URL");
    project.run(&format!("add tools {url}")).exits(0);
    let wrong = url.replace("me:", "you:");
    for command in ["add", "add more", "update", "update tools", "remove", "diff crds"] {
        project.run(&format!("{command} {wrong}")).exits(2).never_says("s3cr");
    }
}

#[test]
fn credentials_do_not_follow_a_redirect() {
    let other = Server::replying(&[ok(&widget())]);
    let front = Server::replying(&[reply(&format!("302 Found\r\nLocation: {}", other.url("real")), "")]);
    Sandbox::new().run(&format!("add tools http://me:s3cr3t@{}/w.yaml", front.address)).exits(0);
    assert!(!other.requests()[0].to_lowercase().contains("authorization"));
}

#[test]
fn a_mirror_may_be_a_url() {
    let (project, server) = (Sandbox::new(), Server::replying(&[reply("400 Oops", ""), ok(&widget())]));
    let mut add = project.command("add tools github:acme/tools@v1/w.yaml");
    add.env("CRDS_MIRROR", format!("http://me:s3cr3t@{}/base/", server.address));
    Run::of(&mut add).exits(2).says(&format!("CRDS_MIRROR is {}", server.url("base/"))).never_says("s3cr3t");
    Run::of(&mut add).exits(0);
    assert!(server.requests()[1].starts_with("GET /base/acme/tools/v1/w.yaml "));
    assert!(!project.read("crds/crds.lock").contains(&server.address));
}

#[test]
fn a_busy_server_is_tried_again_after_the_time_that_it_asks_for() {
    let server =
        Server::replying(&[reply("429 Slow Down\r\nRetry-After: 1", ""), reply("503 Busy", ""), ok(&widget())]);
    let start = std::time::Instant::now();
    Sandbox::new().run(&format!("add tools {}", server.url("w.yaml"))).exits(0);
    assert!(start.elapsed().as_secs() >= 1);
    assert_eq!(server.requests().len(), 3);

    let server = Server::replying(&[reply("429 Slow Down\r\nRetry-After: 3600", "")]);
    Sandbox::new().refuses(&format!("add tools {}", server.url("w.yaml")), "try again in 3600 seconds");
    assert_eq!(server.requests().len(), 1);
}

/// Which hosts do get it is tested in `crds-pins`, without a socket.
#[test]
fn the_github_token_reaches_no_mirror_and_no_other_host() {
    let (project, server) = (Sandbox::new(), Server::replying(&[ok(&widget())]));
    for add in ["add mirrored github:acme/tools@v1/w.yaml".into(), format!("add direct {}", server.url("w.yaml"))] {
        let variables = [("GITHUB_TOKEN", "s3cr3t"), ("GH_TOKEN", "s3cr3t"), ("CRDS_MIRROR", &server.url(""))];
        Run::of(project.command(&add).envs(variables)).exits(0).never_says("s3cr3t");
    }
    assert_eq!(server.requests().iter().filter(|head| !head.to_lowercase().contains("authorization")).count(), 2);
    assert!(
        project.snapshot().into_values().flatten().all(|bytes| !String::from_utf8(bytes).unwrap().contains("s3cr"))
    );
}
