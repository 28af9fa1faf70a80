//! An operator's status write, skipped where it would change nothing.

use std::collections::HashMap;
use std::sync::Mutex;

use kube::Result;
use kube::api::PatchParams;
use serde::Serialize;
use serde_json::{Value, json};

use super::deviations::deviations;
use super::equivalence::Leeway;
use super::identity::version_of;
use super::marks::digest_of;
use super::{Shared, lock};
use crate::writes::apply::Apply;
use crate::writes::merge_patch::Part;
use crate::writes::owners::Owners;
use crate::writes::whole_object::to_applied_json;
use crate::writes::{refusal, text_at, to_json};

/// Forgetting costs one write at most, so objects that were deleted need not be told apart.
const MOST_REMEMBERED: usize = 100_000;

/// The latest write to each object, by its `uid`, for as long as the object itself cannot show it: while a cache lags, or
/// where the server adds defaults. Each is the digest of the body, and the version of the reply.
#[derive(Default)]
pub(super) struct StatusWrites(Mutex<HashMap<String, (String, u128)>>);

pub(super) struct Request {
    live: Value,
    body: Value,
}

impl Request {
    pub fn new(live: &impl Serialize, patch: &impl Serialize) -> Result<Self> {
        let (live, mut patch) = (to_json(live)?, to_applied_json(patch)?);
        if !patch.is_object()
            || ["apiVersion", "kind"].iter().any(|key| !live[key].is_string() || live[key] != patch[key])
        {
            return Err(refusal("the patch and the live object must have the same `apiVersion` and `kind`"));
        }
        if text_at(&live, "uid").is_none() {
            return Err(refusal("the live object must come from the server"));
        }
        let metadata = json!({"name": live["metadata"]["name"], "uid": live["metadata"]["uid"]});
        let body = json!({"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": metadata, "status": patch["status"].take()});
        Ok(Self { live, body })
    }
}

pub(super) async fn apply_status(applier: &Shared, Request { live, mut body }: Request) -> Result<bool> {
    let text = |key| live[key].as_str().unwrap_or_default();
    let (kind, digest) = (applier.served(text("apiVersion"), text("kind")).await?, digest_of(&mut body));
    // Without a subresource, an apply of only the status would release the manager's other fields.
    let (part, manager) = if kind.has_status {
        (Part::Status, applier.manager.clone())
    } else {
        (Part::All, format!("{}/status", applier.manager))
    };
    let (apply, params) = (Apply::of_json(body, part).only_status()?, PatchParams::apply(&manager).force());

    let uid = text_at(&live, "uid").unwrap_or_default().to_owned();
    let latest = lock(&applier.status_writes.0).get(&uid).filter(|(_, version)| *version >= version_of(&live)).cloned();
    let is_settled = match latest {
        Some((written, _)) => written == digest,
        None => {
            let mut joined = apply.joined_with(&live, &params, false);
            joined.as_object_mut().map(|fields| fields.remove("metadata"));
            let leeway = Leeway { is_built_in: kind.is_built_in(), is_last_applied: false };
            deviations(&joined, &live, &Owners::of(&live, &manager, part), leeway).is_empty()
        }
    };
    if is_settled {
        return Ok(false);
    }
    let endpoint = kind.endpoint(&applier.server, text_at(&live, "namespace"));
    let written: Value = apply.send_over(live, &endpoint, &params).await?.read()?;
    let mut writes = lock(&applier.status_writes.0);
    if writes.len() >= MOST_REMEMBERED {
        writes.clear();
    }
    writes.extend(Some((uid, (digest, version_of(&written)))).filter(|(_, (_, version))| *version > 0));
    Ok(true)
}
