//! Deletes the objects that a set no longer holds, and releases those that it no longer patches.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures_util::future::join_all;
use kube::api::PatchParams;
use serde_json::{Value, json};

use super::belonging::was_applied_by;
use super::changes;
use super::identity::{DEFINITION, Key, NAMESPACE, Place};
use super::kinds::Kind;
use super::live::{Found, Live};
use super::marks::{Mark, PART_OF};
use super::member::{Member, Role};
use super::pass::{Goal, Pass, Resolved};
use super::record::{Record, delete_unchanged};
use super::report::{Change, Outcome};
use super::secrets::explain;
use crate::writes::apply::Apply;
use crate::writes::endpoint::{Endpoint, Reply};
use crate::writes::merge_patch::Part;
use crate::writes::text_at;

const ATTEMPTS: usize = 10;

/// An object that has the set's label, and is no member.
struct LeftOut<'a> {
    key: Key,
    kind: &'a Kind,
    found: &'a Found,
    live: Arc<Value>,
}

impl Pass<'_> {
    /// `rest` comes with the members, and gains what is kept.
    pub async fn prune(
        &self,
        members: &BTreeMap<usize, Resolved<'_>>,
        live: &Live,
        record: &Record,
        rest: &mut Record,
    ) -> Vec<Outcome> {
        let stated: BTreeSet<_> = members.values().map(|member| &member.key).collect();
        let (mut outcomes, mut left_out) = (Vec::new(), BTreeMap::new());
        for ((kind, namespace), found) in live {
            let key = |name: &str| Key { place: kind.place(namespace.clone()), name: name.to_owned() };
            outcomes.extend(found.objects.as_ref().err().map(|why| Outcome::failed(key("*"), why)));
            for (name, live) in found.objects.iter().flatten().filter(|(name, _)| !stated.contains(&key(name))) {
                // By `uid`, since one object can be served under two versions or groups.
                let uid = text_at(live, "uid").unwrap_or_default();
                if !rest.uids.contains(uid) {
                    left_out.insert(uid, LeftOut { key: key(name), kind, found, live: live.clone() });
                }
            }
        }
        let mut left_out: Vec<_> = left_out.into_values().collect();
        left_out
            .sort_by(|one, other| other.key.place.stage().cmp(&one.key.place.stage()).then(one.key.cmp(&other.key)));
        for stage in left_out.chunk_by(|one, other| one.key.place.stage() == other.key.place.stage()) {
            if outcomes.iter().any(Outcome::has_failed) {
                break;
            }
            let removed = join_all(stage.iter().map(|it| self.remove(it, record, &rest.places))).await;
            for (it, outcome) in stage.iter().zip(removed).filter_map(|(it, outcome)| Some((it, outcome?))) {
                if outcome.change == Change::Kept {
                    rest.places.insert(it.key.place.clone());
                    rest.uids.extend(text_at(&it.live, "uid").map(str::to_owned));
                }
                outcomes.push(outcome);
            }
        }
        outcomes
    }

    /// `None` for an object that is not this set's concern.
    async fn remove(&self, left_out: &LeftOut<'_>, record: &Record, in_use: &BTreeSet<Place>) -> Option<Outcome> {
        let LeftOut { key, kind, found, .. } = left_out;
        let (endpoint, mut live) =
            (kind.endpoint(&self.applier.server, key.place.namespace.as_deref()), left_out.live.clone());
        let fail = |error| Outcome::failed(key.clone(), explain(&error, &left_out.live));
        for attempt in 1.. {
            let mut outcome = Outcome::new(key.clone(), self.fate(&live, key, record, in_use)?);
            let is_to_be_kept = self.is_to_be_kept(&live, key);
            let reply = match outcome.change {
                Change::Deleted if self.goal != Goal::Plan => delete_unchanged(&endpoint, &live).await,
                Change::Kept if self.goal != Goal::Plan && (is_to_be_kept || self.desired.is_owner_of(&live)) => {
                    self.let_go(&endpoint, &live, is_to_be_kept).await.map(drop)
                }
                Change::Released => {
                    let metadata = json!({"name": key.name, "uid": live["metadata"]["uid"]});
                    let nothing = json!({"apiVersion": kind.api_version(), "kind": kind.kind, "metadata": metadata});
                    let params =
                        PatchParams { dry_run: self.goal == Goal::Plan, ..PatchParams::apply(&self.names.own_manager) };
                    let nothing = Apply::of_json(nothing, kind.main_part());
                    let released = nothing.send_over(&live, &endpoint, &params).await;
                    released
                        .and_then(|it| it.read())
                        .map(|released| outcome.fields = changes::between(&live, &released))
                }
                _ => return Some(outcome),
            };
            match reply {
                Ok(()) => {
                    found
                        .cache
                        .iter()
                        .filter(|_| self.goal != Goal::Plan && outcome.change != Change::Kept)
                        .for_each(|cache| cache.forget(&live, &self.names.key));
                    return Some(outcome);
                }
                Err(kube::Error::Api(status)) if status.is_conflict() && attempt < ATTEMPTS => {
                    match endpoint.get_if_any(&key.name).await {
                        Ok(newer) => live = Arc::new(newer?),
                        Err(error) => return Some(fail(error)),
                    }
                }
                Err(error) => return Some(fail(error)),
            }
        }
        None
    }

    fn fate(&self, live: &Value, key: &Key, record: &Record, in_use: &BTreeSet<Place>) -> Option<Change> {
        if !self.names.is_labelled_member(live) {
            return was_applied_by(live, &self.names.own_manager).then_some(Change::Released);
        }
        let (id, part_of) = (self.names.apply_set.as_deref(), live["metadata"]["labels"][PART_OF].as_str());
        let is_elsewhere = id.zip(part_of).is_some_and(|(id, it)| id != it) || self.names.is_of_another_set(live);
        let has_applied = self.has_applied(live, record);
        let was_let_go = self.owns_label(live) && live["metadata"]["annotations"][&self.names.key].is_null();
        if text_at(live, "deletionTimestamp").is_some() || is_elsewhere || !(has_applied || was_let_go) {
            return None;
        }
        // Without its marks, nothing says that it was not to be kept.
        let is_marked =
            (id.is_none() || part_of.is_some()) && self.names.mark_on(live).is_some_and(|it| it.is_understood());
        let may_go = has_applied && is_marked && !self.is_to_be_kept(live, key);
        let is_needed = |place: &Place| match key.place.group_kind() {
            NAMESPACE => place.namespace.as_ref() == Some(&key.name),
            DEFINITION => live["spec"]["group"] == *place.group && live["spec"]["names"]["kind"] == *place.kind,
            _ => false,
        };
        let holds_record = self.goal != Goal::Delete && self.is_record_namespace(key);
        let is_protected =
            key.place.holds_data() && (!self.desired.allows_data_loss || holds_record || in_use.iter().any(is_needed));
        Some(if may_go && !is_protected && !self.was_taken(live) { Change::Deleted } else { Change::Kept })
    }

    /// By its mark, or by the members that were given to `delete`. Neither counts once it has lost the mark.
    fn is_to_be_kept(&self, live: &Value, key: &Key) -> bool {
        let is_it = |member: &Member| {
            let mut stated = member.stated_key();
            stated.place.namespace = key.place.namespace.as_ref().map(|_| self.namespace_of(member).to_owned());
            stated == *key
        };
        let mut kept = self.desired.members.iter().filter(|member| member.role == Role::Kept);
        self.names.mark_on(live).filter(Mark::is_understood).is_some_and(|mark| mark.keep || kept.any(is_it))
    }

    /// Hides a kept object from the garbage collector. If it `leaves` the set too, another may adopt it. It keeps the label,
    /// by which its namespace and its CRD are known to be in use.
    pub async fn let_go(&self, endpoint: &Endpoint, live: &Value, leaves: bool) -> kube::Result<Reply> {
        let mut disowned = live.clone();
        self.desired.remove_owner_from(&mut disowned);
        let [version, owners] = ["resourceVersion", "ownerReferences"].map(|key| &disowned["metadata"][key]);
        let mut metadata = json!({"resourceVersion": version, "ownerReferences": owners});
        if leaves {
            metadata["annotations"] = json!({&self.names.key: null});
            self.names.apply_set.iter().for_each(|_| metadata["labels"] = json!({PART_OF: null}));
        }
        let (name, params) = (text_at(live, "name").unwrap_or_default(), PatchParams::apply(&self.names.own_manager));
        endpoint.merge(name, Part::All, &json!({"metadata": metadata}), &params).await
    }
}
