//! An operator's status write, skipped where it would change nothing.

use std::collections::HashMap;
use std::sync::Mutex;

use kube::Result;
use kube::api::PatchParams;
use serde::Serialize;
use serde_json::{Value, json};

use super::deviations::deviations;
use super::equivalence::Leeway;
use super::identity::{Key, version_of};
use super::kinds::Kind;
use super::marks::digest_of;
use super::report::{Failure, Outcome, Report, Subject};
use super::secrets::explain;
use super::{Shared, lock};
use crate::writes::apply::Apply;
use crate::writes::endpoint::Endpoint;
use crate::writes::merge_patch::Part;
use crate::writes::owners::Owners;
use crate::writes::same_object::read_again;
use crate::writes::stale_times::keep_times;
use crate::writes::whole_object::to_applied_json;
use crate::writes::{refusal, text_at, to_json};

/// Forgetting costs one write at most, so objects that were deleted need not be told apart.
const MOST_REMEMBERED: usize = 100_000;

/// The latest write to each object, by its `uid`, for as long as the object itself cannot show it: while a cache lags, or
/// where the server adds defaults.
#[derive(Default)]
pub(super) struct StatusWrites(Mutex<HashMap<String, StatusWrite>>);

#[derive(Clone)]
struct StatusWrite {
    /// Of the body.
    digest: String,
    /// Up to this version of the object, that body need not be sent again.
    settles: u128,
    /// The version that it resulted in.
    version: u128,
    /// The status as it was stated, until a caller has seen that version.
    stated: Option<String>,
}

impl StatusWrites {
    fn latest(&self, live: &Value) -> Option<StatusWrite> {
        let mut writes = lock(&self.0);
        let write = writes.get_mut(text_at(live, "uid")?)?;
        write.stated.take_if(|_| version_of(live) >= write.version);
        Some(write.clone())
    }

    fn remember(&self, live: &Value, write: StatusWrite) {
        let mut writes = lock(&self.0);
        if writes.len() >= MOST_REMEMBERED {
            writes.clear();
        }
        writes.extend(text_at(live, "uid").filter(|_| write.version > 0).map(|uid| (uid.to_owned(), write)));
    }
}

pub(super) async fn apply_status(
    applier: &Shared,
    live: &(impl Serialize + Sync),
    patch: &(impl Serialize + Sync),
) -> Result<bool, Failure> {
    let live = to_json(live).map_err(|error| failure_of(Key::of(&Value::Null), &error))?;
    let key = Key::of(&live);
    let written = async {
        let body = body_for(&live, to_applied_json(patch)?)?;
        write_unless_settled(applier, live, body).await
    };
    written.await.map_err(|error| failure_of(key, &error))
}

fn failure_of(key: Key, error: &kube::Error) -> Failure {
    let outcomes = vec![Outcome::failed(key, explain(error, &Value::Null))];
    Failure { report: Report { outcomes, subject: Subject::Writes } }
}

fn body_for(live: &Value, mut patch: Value) -> Result<Value> {
    if !patch.is_object() || ["apiVersion", "kind"].iter().any(|key| !live[key].is_string() || live[key] != patch[key])
    {
        return Err(refusal("the patch and the live object must have the same `apiVersion` and `kind`"));
    }
    if text_at(live, "uid").is_none() {
        return Err(refusal("the live object must come from the server"));
    }
    let metadata = json!({"name": live["metadata"]["name"], "uid": live["metadata"]["uid"]});
    Ok(
        json!({"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": metadata, "status": patch["status"].take()}),
    )
}

async fn write_unless_settled(applier: &Shared, live: Value, mut body: Value) -> Result<bool> {
    let text = |key| live[key].as_str().unwrap_or_default();
    let kind = applier.served(text("apiVersion"), text("kind")).await?;
    let latest = applier.status_writes.latest(&live);
    // While the cache lags behind our own write, the news is what differs from that write.
    let stated = latest.as_ref().and_then(|it| serde_json::from_str(it.stated.as_ref()?).ok());
    let made_from = stated.unwrap_or_else(|| live["status"].clone());
    keep_times(&mut body["status"], &live["status"], &made_from);
    let (digest, write) = (digest_of(&mut body), Write::new(applier, kind, &body, &made_from)?);
    let is_settled = match latest.filter(|it| it.settles >= version_of(&live)) {
        Some(latest) => latest.digest == digest,
        None => write.is_settled_in(&live),
    };
    if is_settled {
        return Ok(false);
    }

    // The caller's type or cache may have dropped what other controllers have reported, or who owns it.
    let endpoint = write.kind.endpoint(&applier.server, text_at(&live, "namespace"));
    let current = read_again(&endpoint, text_at(&live, "name").unwrap_or_default(), text_at(&live, "uid")).await?;
    let is_needed = !write.is_settled_in(&current);
    let mut version = if is_needed { write.send(&current, &endpoint).await? } else { version_of(&current) };
    if is_needed && !write.kind.has_status {
        // The server silently drops the status if the kind has gained the subresource.
        let kind = applier.kinds.find_anew(&applier.server, text("apiVersion"), text("kind")).await?;
        if let Some(kind) = kind.filter(|it| it.has_status) {
            version = Write::new(applier, kind, &body, &made_from)?.send(&current, &endpoint).await?;
        }
    }
    // What was made from an outdated object may have given way to newer reports, so it is judged again on the next.
    let settles = if version_of(&current) == version_of(&live) { version } else { version.saturating_sub(1) };
    let stated = Some(body["status"].to_string());
    applier.status_writes.remember(&live, StatusWrite { digest, settles, version, stated });
    Ok(is_needed)
}

struct Write {
    kind: Kind,
    part: Part,
    apply: Apply,
    params: PatchParams,
}

impl Write {
    fn new(applier: &Shared, kind: Kind, body: &Value, made_from: &Value) -> Result<Self> {
        // Without a subresource, an apply of only the status would release the manager's other fields.
        let (part, suffix) = if kind.has_status { (Part::Status, "") } else { (Part::All, "/status") };
        let apply = Apply::of_json(body.clone(), part).only_status()?.made_from(made_from.clone());
        Ok(Self { kind, part, apply, params: PatchParams::apply(&[&applier.manager, suffix].concat()).force() })
    }

    fn is_settled_in(&self, live: &Value) -> bool {
        let mut joined = self.apply.joined_with(live, &self.params, false);
        joined.as_object_mut().map(|fields| fields.remove("metadata"));
        let owners = Owners::of(live, self.params.field_manager.as_deref().unwrap_or_default(), self.part);
        deviations(&joined, live, &owners, Leeway { is_built_in: self.kind.is_built_in(), is_last_applied: false })
            .is_empty()
    }

    /// Gives the version that results.
    async fn send(&self, live: &Value, endpoint: &Endpoint) -> Result<u128> {
        Ok(version_of(&self.apply.send_over(live, endpoint, &self.params).await?.read()?))
    }
}
