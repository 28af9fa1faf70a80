//! The client over a scripted wire, which opens no socket.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::*;

type Answer<'a> = (u16, &'a [(&'a str, &'a str)]);

const OK: Answer = (200, &[("content-length", "0")]);

struct Script {
    replies: RefCell<VecDeque<Reply>>,
    log: Rc<RefCell<Vec<String>>>,
}

impl Wire for Script {
    fn get(&self, url: &Url, bearer: Option<&str>) -> Result<Reply, FetchError> {
        let token = bearer.map(|token| format!(" with {token}")).unwrap_or_default();
        self.log.borrow_mut().push(url.with_credentials() + &token);
        Ok(self.replies.borrow_mut().pop_front().expect("no request after the last reply"))
    }

    fn wait(&self, time: Duration) {
        self.log.borrow_mut().push(format!("wait {time:?}"));
    }
}

/// Each request and wait of a download, and then any error.
fn download(url: &str, server: Server, answers: &[Answer]) -> Vec<String> {
    let reply = |(status, headers): &Answer| {
        let head = ureq::http::Response::builder().status(*status);
        headers.iter().fold(head, |head, (name, value)| head.header(*name, *value)).body(Vec::new()).unwrap()
    };
    let log = Rc::default();
    let wire = Box::new(Script { replies: RefCell::new(answers.iter().map(reply).collect()), log: Rc::clone(&log) });
    let client = Client { wire, proxies: Proxies::read(|_| None), github_token: Some("T".into()) };
    let error = client.download(&url.parse().unwrap(), server).err();
    log.take().into_iter().chain(error.map(|error| error.to_string())).collect()
}

#[test]
fn only_githubs_own_hosts_get_the_token() {
    for url in ["https://github.com/a", "https://API.github.com:443/a", "https://raw.githubusercontent.com/a"] {
        assert_eq!(download(url, Server::Origin, &[OK]), [format!("{url} with T")]);
        assert_eq!(download(url, Server::Mirror, &[OK]), [url]);
    }
    for url in [
        "http://github.com/a",
        "https://github.com:8443/a",
        "https://github.com.example.test/a",
        "https://notgithub.com/a",
        "https://pages.github.com/a",
        "https://github.com@example.test/a",
        "https://example.test/github.com",
        "https://me:own@github.com/a",
    ] {
        assert_eq!(download(url, Server::Origin, &[OK]), [url]);
    }
}

#[test]
fn the_token_stays_behind_once_a_redirect_leaves_github() {
    let hops: [Answer; 4] = [
        (301, &[("location", "/b")]),
        (302, &[("location", "https://assets.example.test/c")]),
        (302, &[("location", "https://api.github.com/d")]),
        OK,
    ];
    assert_eq!(
        download("https://github.com/a", Server::Origin, &hops),
        [
            "https://github.com/a with T",
            "https://github.com/b with T",
            "https://assets.example.test/c",
            "https://api.github.com/d"
        ]
    );
}

#[test]
fn an_expired_token_does_not_hide_a_public_file() {
    let (file, api) = ("https://raw.githubusercontent.com/a", "https://api.github.com/a");
    assert_eq!(download(file, Server::Origin, &[(404, &[]), OK]), [&format!("{file} with T"), file]);
    assert_eq!(download(api, Server::Origin, &[(401, &[]), OK]), [&format!("{api} with T"), api]);
    assert!(download(api, Server::Origin, &[(401, &[]), (404, &[])])[2].starts_with("GitHub refuses the token"));
}

#[test]
fn redirects_are_resolved_and_never_drop_tls() {
    for (location, target) in [
        ("c?x", "https://me@a.test/a/c?x"),
        ("../c/", "https://me@a.test/c/"),
        ("?x", "https://me@a.test/a/b?x"),
        ("/c?to=http://b.test", "https://me@a.test/c?to=http://b.test"),
        ("c/./d/../e?a[0]=b|c#f", "https://me@a.test/a/c/e?a[0]=b|c"),
        ("../../../c", "https://me@a.test/c"),
        ("//b.test/c", "https://b.test/c"),
        ("http://a.test/c", "it redirects from HTTPS to HTTP"),
        ("file:///c", "a redirect's target is malformed"),
    ] {
        assert_eq!(
            download("https://me@a.test/a/b?y", Server::Origin, &[(302, &[("location", location)]), OK])[1],
            target
        );
    }
}

#[test]
fn a_busy_server_is_tried_again_when_it_asks() {
    let url = "https://a.test/";
    let past = [("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT")];
    assert_eq!(
        download(url, Server::Origin, &[(429, &[("retry-after", "7")]), (503, &[]), (403, &past), OK]),
        [url, "wait 7s", url, "wait 1s", url, "wait 0ns", url]
    );
    assert!(download(url, Server::Origin, &[(502, &[][..]); 4])[7].contains("status 502"));
    assert!(download(url, Server::Origin, &[(429, &[("retry-after", "3600")])])[1].contains("in 3600 seconds"));
    let exhausted = [("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", "99999999999")];
    assert!(download("https://api.github.com/", Server::Mirror, &[(403, &exhausted)])[1].contains("GITHUB_TOKEN"));
}

#[test]
fn no_short_location_takes_the_user_to_a_host_that_the_client_reads_otherwise() {
    let base: Url = "https://me@a.test/a/b?y".parse().unwrap();
    let mut locations = vec![String::new()];
    for _ in 0..5 {
        locations = locations
            .iter()
            .flat_map(|start| ":/?#@[.\\éb".chars().map(move |next| format!("{start}{next}")))
            .collect();
        for target in locations.iter().filter_map(|location| base.redirected(location).ok()) {
            let Ok(dialled) = target.with_credentials().parse::<ureq::http::Uri>() else { continue };
            assert_eq!(dialled.host(), Some(target.name_and_port().0), "{dialled}");
            assert!(!dialled.to_string().contains("me@") || target.host() == "a.test", "{dialled}");
        }
    }
}
