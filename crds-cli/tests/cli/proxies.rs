//! Each test's origin serves a Gadget and its proxy a Widget, so the pin tells which was asked.

use std::io::{Read, Write};
use std::net::TcpListener;

use crate::fixtures::{gadget, widget};
use crate::sandbox::{Run, Sandbox};
use crate::server::{Server, ok, read_head, reply, send};

fn add(url: &str, variables: &[(&str, &str)]) -> Run {
    Run::of(Sandbox::new().command(&format!("add tools {url}")).envs(variables.iter().copied()))
}

fn http_proxy() -> Server {
    Server::start(|head, stream| {
        if head.starts_with("CONNECT") {
            send(stream, "HTTP/1.1 200 OK\r\n\r\n");
            read_head(stream);
        }
        send(stream, &ok(&widget()));
    })
}

/// Takes one SOCKS5 connection to an IPv4 address, without a password.
fn socks_proxy() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("socks5://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let mut greeting = [0; 2];
        stream.read_exact(&mut greeting).unwrap();
        stream.read_exact(&mut vec![0; greeting[1].into()]).unwrap();
        stream.write_all(&[5, 0]).unwrap();
        stream.read_exact(&mut [0; 10]).unwrap();
        stream.write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0]).unwrap();
        read_head(&stream);
        send(&mut stream, &ok(&widget()));
    });
    url
}

#[test]
fn the_variable_of_the_urls_scheme_is_used() {
    let (origin, proxy) = (Server::replying(&[ok(&gadget())]), http_proxy());
    let (url, proxy_url) = (origin.url("x.yaml"), proxy.url(""));
    for variable in ["http_proxy", "HTTP_PROXY", "ALL_PROXY"] {
        add(&url, &[(variable, &proxy_url)]).exits(0).says("widget.yaml");
    }
    add(&url, &[("ALL_PROXY", &socks_proxy()), ("HTTPS_PROXY", &proxy_url)]).exits(0).says("widget.yaml");
    add(&url.replace("http:", "https:"), &[("HTTPS_PROXY", "ftp://127.0.0.1")]).exits(2).says("HTTPS_PROXY is not");
    assert_eq!((proxy.requests().len(), origin.requests().len()), (3, 0));
    add(&url, &[("HTTPS_PROXY", &proxy_url)]).exits(0).says("gadget.yaml");
}

#[test]
fn a_proxy_that_fails_is_not_bypassed() {
    let (origin, broken) = (Server::replying(&[ok(&gadget())]), Server::replying(&["no proxy\r\n\r\n".into()]));
    add(&origin.url("x.yaml"), &[("all_proxy", &broken.url(""))]).exits(2).says("through the proxy in all_proxy");
    add(&origin.url("x.yaml"), &[("all_proxy", "gopher://me:s3cr3t@127.0.0.1")]).exits(2).never_says("s3cr3t");
    assert!(origin.requests().is_empty());
}

#[test]
fn exceptions_are_decided_anew_for_each_redirect() {
    let (origin, proxy) = (Server::replying(&[ok(&gadget())]), http_proxy());
    let front = Server::replying(&[reply(&format!("302 Found\r\nLocation: {}", origin.url("x.yaml")), "")]);
    for (exceptions, pinned) in [("a.test, 127.0.0.0/8", "gadget.yaml"), (&*front.address, "widget.yaml")] {
        add(&front.url("x.yaml"), &[("http_proxy", &proxy.url("")), ("NO_PROXY", exceptions)]).exits(0).says(pinned);
    }
    assert_eq!((front.requests().len(), origin.requests().len()), (2, 1));
}
