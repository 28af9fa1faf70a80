//! Writes that are worked out from the live object, and must reach it and not a later one of its name.
//!
//! The status subresource ignores a `uid`, and checks only a `resourceVersion`. So such a write carries the
//! latest version that is known to belong to the object, and is tried again if that was no longer the latest.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use kube::{Error, Result};
use serde_json::Value;

use super::endpoint::{Endpoint, Reply};
use super::{failure, text_at};

/// After this many conflicts, the caller gets the last one.
const ATTEMPTS: u64 = 20;

/// Each conflict after the first makes the longest pause this much longer.
const PAUSE_STEP_MS: u64 = 20;

/// Reads the object, unless another has taken its name.
pub(crate) async fn read_again(endpoint: &Endpoint, name: &str, uid: Option<&str>) -> Result<Value> {
    let live = endpoint.get(name).await?;
    match uid.filter(|&uid| text_at(&live, "uid") != Some(uid)) {
        Some(uid) => {
            let message = format!("{name:?} was deleted and created again: its uid is no longer {uid:?}");
            Err(failure(&message, "Conflict", 409))
        }
        None => Ok(live),
    }
}

/// Counts the attempts at one write.
#[derive(Default)]
pub(super) struct Retries(u64);

impl Retries {
    /// The object to try again with, if `reply` is a conflict that came of `tried` being out of date.
    pub async fn newer_than(
        &mut self,
        endpoint: &Endpoint,
        tried: &Value,
        reply: &Result<Reply>,
    ) -> Result<Option<Value>> {
        self.0 += 1;
        if !matches!(reply, Err(Error::Api(status)) if status.is_conflict()) || self.0 == ATTEMPTS {
            return Ok(None);
        }
        if self.0 > 1 {
            // At random, or writers that have met would meet again.
            let pause = RandomState::new().hash_one(()) % (self.0 * PAUSE_STEP_MS);
            tokio::time::sleep(Duration::from_millis(pause)).await;
        }
        let live = read_again(endpoint, text_at(tried, "name").unwrap_or_default(), text_at(tried, "uid")).await?;
        Ok((text_at(&live, "resourceVersion") != text_at(tried, "resourceVersion")).then_some(live))
    }
}
