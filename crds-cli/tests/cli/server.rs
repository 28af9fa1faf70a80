//! An HTTP server on loopback that can misbehave in ways that a library's would not.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub struct Server {
    /// `127.0.0.1:PORT`
    pub address: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Calls `answer` with the head of each request, and then closes the connection.
    pub fn start(mut answer: impl FnMut(&str, &mut TcpStream) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { address: listener.local_addr().unwrap().to_string(), requests: Arc::default() };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let head = read_head(&stream);
                requests.lock().unwrap().push(head.clone());
                answer(&head, &mut stream);
            }
        });
        server
    }

    /// Gives each request the next reply, and the last one from then on.
    pub fn replying(replies: &[String]) -> Self {
        let mut replies = replies.to_vec();
        Self::start(move |_, stream| {
            send(stream, &if replies.len() > 1 { replies.remove(0) } else { replies[0].clone() })
        })
    }

    /// Serves a folder, with a page of links for each of its folders.
    pub fn of_folder(root: PathBuf) -> Self {
        Self::start(move |head, stream| {
            let target = head.split(' ').nth(1).unwrap();
            let path = root.join(&target[1..]);
            let link = |entry: fs::DirEntry| {
                let name = format!("{}{}", entry.file_name().display(), if entry.path().is_dir() { "/" } else { "" });
                format!("<a href=\"{name}\">{name}</a>")
            };
            match (fs::read(&path), fs::read_dir(&path)) {
                (Ok(bytes), _) => send_file(stream, "", &bytes),
                (_, Ok(_)) if !target.ends_with('/') => {
                    send(stream, &reply(&format!("301 Moved\r\nLocation: {target}/"), ""))
                }
                (_, Ok(entries)) => {
                    send(
                        stream,
                        &ok(&format!("<a href=\"../\">up</a>{}", String::from_iter(entries.flatten().map(link)))),
                    );
                }
                _ => send(stream, &reply("404 Not Found", "")),
            }
        })
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}/{path}", self.address)
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

pub fn read_head(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

pub fn send(stream: &mut TcpStream, text: &str) {
    // A client that has seen enough hangs up.
    let _ = stream.write_all(text.as_bytes());
}

/// Each of `headers` ends with CRLF.
pub fn send_file(stream: &mut TcpStream, headers: &str, bytes: &[u8]) {
    send(stream, &format!("HTTP/1.1 200 OK\r\nConnection: close\r\n{headers}Content-Length: {}\r\n\r\n", bytes.len()));
    let _ = stream.write_all(bytes);
}

pub fn reply(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

pub fn ok(body: &str) -> String {
    reply("200 OK", body)
}
