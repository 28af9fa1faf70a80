//! Lists and watches the objects that have a label.
//!
//! kube's `watcher` doesn't say when it is connected, and a cache may only be trusted while it is.

use std::pin::pin;
use std::time::Duration;

use futures_util::StreamExt;
use kube::api::{ListParams, WatchEvent, WatchParams};
use kube::{Error, Result};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use super::identity::version_of;
use super::kinds::Kind;
use crate::writes::endpoint::Endpoint;
use crate::writes::{failure, text_at};

/// The server sends a bookmark every minute, so a longer silence may be a dead connection.
const LONGEST_SILENCE: Duration = Duration::from_secs(90);
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

pub(super) enum Event {
    /// All the objects, as of this version. Any other that was known is gone.
    Listed(Vec<Value>, u128),
    /// From now on no change is missed.
    Connected,
    Changed(Value),
    Deleted(Value),
    /// It tries again by itself.
    Broken(Error),
}

/// The objects, and the list without them.
pub(super) async fn list(endpoint: &Endpoint, kind: &Kind, label: &str) -> Result<(Vec<Value>, Value)> {
    let mut list = endpoint.list(&ListParams::default().labels(label)).await?;
    let Value::Array(mut items) = list["items"].take() else { return Ok((Vec::new(), list)) };
    // A list of a built-in kind leaves these out.
    for item in &mut items {
        (item["apiVersion"], item["kind"]) = (kind.api_version().into(), kind.kind.as_str().into());
    }
    Ok((items, list))
}

/// It never returns.
pub(super) async fn follow(endpoint: Endpoint, kind: Kind, label: String, mut tell: impl FnMut(Event)) {
    let mut pause = SHORTEST_PAUSE;
    loop {
        let error = match list(&endpoint, &kind, &label).await {
            Ok((items, list)) => {
                tell(Event::Listed(items, version_of(&list)));
                let mut version = text_at(&list, "resourceVersion").unwrap_or_default().to_owned();
                loop {
                    match watch(&endpoint, &label, &mut version, &mut tell).await {
                        Ok(()) => pause = SHORTEST_PAUSE,
                        Err(error) => break error,
                    }
                    sleep(SHORTEST_PAUSE).await;
                }
            }
            Err(error) => error,
        };
        tell(Event::Broken(error));
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

/// Ends well if another watch can go on from `version`.
async fn watch(endpoint: &Endpoint, label: &str, version: &mut String, tell: &mut impl FnMut(Event)) -> Result<()> {
    let (params, start) = (WatchParams::default().labels(label), version.clone());
    let events = timeout(LONGEST_SILENCE, endpoint.watch(&params, &start)).await;
    let mut events = pin!(events.map_err(|_| failure("the server did not answer", "Timeout", 504))??);
    tell(Event::Connected);
    while let Ok(Some(event)) = timeout(LONGEST_SILENCE, events.next()).await {
        let (object, event): (_, fn(Value) -> Event) = match event? {
            WatchEvent::Added(object) | WatchEvent::Modified(object) => (object, Event::Changed),
            WatchEvent::Deleted(object) => (object, Event::Deleted),
            WatchEvent::Bookmark(bookmark) => {
                *version = bookmark.metadata.resource_version;
                continue;
            }
            WatchEvent::Error(status) => return Err(Error::Api(status)),
        };
        text_at(&object, "resourceVersion").unwrap_or_default().clone_into(version);
        tell(event(object));
    }
    Ok(())
}

pub(super) fn is_forbidden(error: &Error) -> bool {
    matches!(error, Error::Api(status) if status.code == 403)
}
