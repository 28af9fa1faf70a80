//! An HTTP server on loopback that can misbehave in ways that a library's would not.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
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

pub fn reply(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

pub fn ok(body: &str) -> String {
    reply("200 OK", body)
}
