//! The requests of a merge.

use kube::Result;
use kube::api::{Api, Patch, PatchParams};

use super::merge_patch::{MergePatch, Part};
use super::same_object::Retries;
use super::{given, refusal};
use crate::AsResource;

/// When a change to the object since it was read is a conflict.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lock {
    IfNeeded,
    Always,
}

pub(super) async fn merge<K: AsResource>(
    api: &Api<K>,
    [before, after]: [&K; 2],
    part: Part,
    lock: Lock,
    params: &PatchParams,
) -> Result<K> {
    let (name, uid) = (given(&before.metadata().name).unwrap_or_default(), given(&before.metadata().uid));
    let not_stored = || refusal("a merge takes a `before` from the server, with its `uid` and `resourceVersion`");
    let (mut newer, mut retries) = (None, Retries::default());
    loop {
        let MergePatch { mut body, overwrites, removes_map } =
            MergePatch::between(before.as_resource(), after.as_resource(), newer.as_ref().map(K::as_resource), part)?;
        let latest = newer.as_ref().unwrap_or(before);
        let is_locked = overwrites || lock == Lock::Always;
        // The other writes that carry a version do so only to be sure of what they write to.
        let has_version = is_locked || removes_map || part == Part::Status;
        body["metadata"]["uid"] = uid.ok_or_else(not_stored)?.into();
        if has_version {
            let basis = if is_locked { before } else { latest };
            body["metadata"]["resourceVersion"] =
                given(&basis.metadata().resource_version).ok_or_else(not_stored)?.into();
        }
        let reply = match part {
            Part::Status => api.patch_status(name, params, &Patch::Merge(body)).await,
            Part::All | Part::AllButStatus => api.patch(name, params, &Patch::Merge(body)).await,
        };
        if is_locked || !has_version {
            return reply;
        }
        match retries.newer_than(api, latest, &reply).await? {
            Some(live) => newer = Some(live),
            None => return reply,
        }
    }
}
