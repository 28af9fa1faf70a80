//! The requests of a merge.

use kube::Result;
use kube::api::PatchParams;
use serde::Serialize;
use serde_json::Value;

use super::endpoint::{Endpoint, Reply};
use super::merge_patch::{MergePatch, Part};
use super::same_object::Retries;
use super::whole_object::to_applied_json;
use super::{check_owners, refusal, text_at};

/// When a change to the object since it was read is a conflict.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lock {
    IfNeeded,
    Always,
}

pub(super) struct Merge {
    before: Value,
    after: Value,
    part: Part,
    lock: Lock,
}

impl Merge {
    pub fn between<K: Serialize>(before: &K, after: &K, part: Part, lock: Lock) -> Result<Self> {
        Ok(Self { before: to_applied_json(before)?, after: to_applied_json(after)?, part, lock })
    }

    pub async fn send(self, endpoint: &Endpoint, params: &PatchParams) -> Result<Reply> {
        let Self { ref before, ref after, mut part, lock } = self;
        if part == Part::All && before["status"] != after["status"] && endpoint.has_status_subresource().await? {
            part = Part::AllButStatus;
        }
        let not_stored = || refusal("a merge takes a `before` from the server, with its `uid` and `resourceVersion`");
        let (name, mut newer, mut retries) = (text_at(before, "name").unwrap_or_default(), None, Retries::default());
        loop {
            let MergePatch { mut body, overwrites, removes_map } =
                MergePatch::between(before, after, newer.as_ref(), part)?;
            check_owners(&body, endpoint.is_namespaced)?;
            let latest = newer.as_ref().unwrap_or(before);
            let is_locked = overwrites || lock == Lock::Always;
            // The other writes that carry a version do so only to be sure of what they write to.
            let has_version = is_locked || removes_map || part == Part::Status;
            body["metadata"]["uid"] = text_at(before, "uid").ok_or_else(not_stored)?.into();
            if has_version {
                let basis = if is_locked { before } else { latest };
                body["metadata"]["resourceVersion"] = text_at(basis, "resourceVersion").ok_or_else(not_stored)?.into();
            }
            let reply = endpoint.merge(name, part, &body, params).await;
            if is_locked || !has_version {
                return reply;
            }
            match retries.newer_than(endpoint, latest, &reply).await? {
                Some(live) => newer = Some(live),
                None => return reply,
            }
        }
    }
}
