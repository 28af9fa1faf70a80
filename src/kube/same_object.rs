//! Writes that must reach one particular object, and not a later one of its name.
//!
//! The status subresource ignores a `uid`, and checks only a `resourceVersion`. So such a write carries the
//! latest version that is known to belong to the object, and is tried again if that was no longer the latest.

use kube::{Api, Error, Result};

use super::{Served, failure};

/// After this many conflicts, the caller gets the last one.
const ATTEMPTS: usize = 8;

/// Reads the object, unless another has taken its name.
pub(super) async fn read_again<K: Served>(api: &Api<K>, name: &str, uid: &str) -> Result<K> {
    let live = api.get(name).await?;
    if live.meta().uid.as_deref() == Some(uid) {
        return Ok(live);
    }
    let message = format!("{name:?} was deleted and created again: its uid is no longer {uid:?}");
    Err(failure(&message, "Conflict", 409))
}

/// Counts the attempts at one write.
#[derive(Default)]
pub(super) struct Retries(usize);

impl Retries {
    /// The object to try again with, if `reply` is a conflict that came of `tried` being out of date.
    pub async fn newer_than<K: Served>(&mut self, api: &Api<K>, tried: &K, reply: &Result<K>) -> Result<Option<K>> {
        self.0 += 1;
        let (metadata, is_conflict) = (tried.meta(), matches!(reply, Err(Error::Api(status)) if status.is_conflict()));
        let (Some(name), Some(uid)) = (&metadata.name, &metadata.uid) else { return Ok(None) };
        if !is_conflict || self.0 == ATTEMPTS {
            return Ok(None);
        }
        let live = read_again(api, name, uid).await?;
        Ok((live.meta().resource_version != metadata.resource_version).then_some(live))
    }
}
