//! A client whose requests are counted, and can be made to fail or wait.

use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard};

use futures::future::{Either, select};
use futures::{StreamExt, stream};
use http_body_util::{BodyStream, StreamBody};
use kube::Client;
use kube::client::Body;
use tokio::sync::watch;
use tower::BoxError;

/// What becomes of the watches.
#[derive(Clone, Copy, PartialEq)]
pub enum Watches {
    Flowing,
    /// They stay connected, and their events wait.
    Lagging,
    /// They end, and no new one starts.
    Broken,
}

#[derive(Clone)]
pub struct Tap {
    state: Arc<Mutex<State>>,
    watches: watch::Sender<Watches>,
}

#[derive(Default)]
struct State {
    /// Each as its method and its URL.
    requests: Vec<String>,
    /// How many more requests reach the server.
    life: Option<usize>,
    /// How many more are answered with a 429.
    busy: usize,
    in_flight: usize,
    most_in_flight: usize,
}

impl Tap {
    pub fn on(server: &Client) -> (Self, Client) {
        let tap = Self { state: Arc::default(), watches: watch::Sender::new(Watches::Flowing) };
        let (inner, own) = (server.clone(), tap.clone());
        let service = tower::service_fn(move |request| own.clone().pass(inner.clone(), request));
        (tap, Client::new(service, server.default_namespace()))
    }

    /// Those since the last call, except watches.
    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state().requests)
    }

    /// Those of them that could have changed something.
    pub fn take_writes(&self) -> Vec<String> {
        self.take_requests().into_iter().filter(|it| !it.starts_with("GET") && !it.contains("dryRun")).collect()
    }

    pub fn most_in_flight(&self) -> usize {
        self.state().most_in_flight
    }

    /// To the server, this is a process that was killed after so many requests.
    pub fn die_after(&self, requests: usize) {
        self.state().life = Some(requests);
    }

    pub fn be_busy_for(&self, requests: usize) {
        self.state().busy = requests;
    }

    pub fn set_watches(&self, watches: Watches) {
        self.watches.send_replace(watches);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    async fn pass(self, server: Client, request: http::Request<Body>) -> Result<http::Response<TappedBody>, BoxError> {
        if request.uri().query().is_some_and(|query| query.contains("watch=true")) {
            if *self.watches.borrow() == Watches::Broken {
                return Err("the watch is broken".into());
            }
            return Ok(server.send(request).await?.map(|body| self.gated(body)));
        }
        {
            let mut state = self.state();
            state.life = state.life.map(|life| life.checked_sub(1).ok_or("the process is dead")).transpose()?;
            if let Some(left) = state.busy.checked_sub(1) {
                state.busy = left;
                let status = br#"{"status": "Failure", "reason": "TooManyRequests", "message": "busy", "code": 429}"#;
                return Ok(http::Response::builder().status(429).body(plain(Body::from(status.to_vec())))?);
            }
            state.requests.push(format!("{} {}", request.method(), request.uri()));
            state.in_flight += 1;
            state.most_in_flight = state.most_in_flight.max(state.in_flight);
        }
        let reply = server.send(request).await;
        self.state().in_flight -= 1;
        Ok(reply?.map(plain))
    }

    fn gated(&self, body: Body) -> TappedBody {
        let frames =
            stream::unfold((BodyStream::new(body), self.watches.subscribe()), |(mut frames, mut watches)| async {
                let frame = match select(frames.next(), pin!(watches.wait_for(|it| *it == Watches::Broken))).await {
                    Either::Left((frame, _)) => frame?,
                    Either::Right(_) => return None,
                };
                let is_flowing = *watches.wait_for(|it| *it != Watches::Lagging).await.ok()? == Watches::Flowing;
                is_flowing.then_some((frame, (frames, watches)))
            });
        http_body_util::BodyExt::boxed_unsync(StreamBody::new(frames))
    }
}

type TappedBody = http_body_util::combinators::UnsyncBoxBody<bytes::Bytes, kube::Error>;

fn plain(body: Body) -> TappedBody {
    http_body_util::BodyExt::boxed_unsync(body)
}
