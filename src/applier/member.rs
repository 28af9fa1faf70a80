//! Brings one member about, with no write if it is there already.

use std::sync::Arc;
use std::time::Instant;

use crds_schema::Awaited;
use kube::api::PatchParams;
use serde_json::Value;

use super::desired::{Member, Role};
use super::deviations::deviations;
use super::equivalence::Leeway;
use super::identity::DEFINITION;
use super::live::Found;
use super::marks::{Mark, PART_OF, digest, digest_of};
use super::pass::{Goal, Pass, Resolved};
use super::record::Record;
use super::report::{Change, Outcome};
use super::secrets::{explain, holds_secrets};
use super::{FieldChange, changes};
use crate::Readiness;
use crate::kube::apply::Apply;
use crate::kube::endpoint::Endpoint;
use crate::kube::hand_over::{handed_over, is_update, write_entries};
use crate::kube::install::await_served;
use crate::kube::merge_patch::Part;
use crate::kube::owners::{Owners, entries, is_apply};
use crate::kube::{is_not_found, text_at};

/// No object has this `resourceVersion`, and an apply that creates one ignores it. So nothing that exists is overwritten.
pub(super) const ONLY_IF_ABSENT: &str = "1";

/// Each write is for the state that was judged, and is judged anew if someone else has written since.
const ATTEMPTS: usize = 10;

/// One member on its way to the server.
struct Write<'a> {
    pass: &'a Pass<'a>,
    resolved: &'a Resolved<'a>,
    endpoint: Endpoint,
    manager: &'a str,
    body: Value,
    mark: Mark,
}

enum Stop {
    Refused(String),
    Request(kube::Error),
}

impl From<kube::Error> for Stop {
    fn from(error: kube::Error) -> Self {
        Self::Request(error)
    }
}

impl Pass<'_> {
    /// `unwritten` is what a plan would have written before this.
    pub async fn apply_member(
        &self,
        resolved: &Resolved<'_>,
        found: &Found,
        record: &Record,
        unwritten: &[&Outcome],
    ) -> Outcome {
        let fail = |why| Outcome::failed(resolved.key.clone(), why);
        let (mut write, mut live) = match (Write::new(self, resolved), &found.objects) {
            (Ok(write), Ok(objects)) => (write, objects.get(&resolved.key.name).cloned()),
            (Err(why), _) => return fail(why),
            (_, Err(why)) => return fail(why.clone()),
        };
        let mut outcome = match write.settle(&mut live, record).await {
            Ok(outcome) => outcome,
            Err(Stop::Refused(why)) => return fail(why),
            Err(Stop::Request(error)) if write.awaits_any(unwritten, &error) => write.untried(live.as_deref()),
            Err(Stop::Request(error)) => {
                if is_not_found(&error) {
                    self.applier.kinds.forget();
                }
                return fail(explain(&error, &write.body));
            }
        };
        if let (Some(cache), Some(written), Goal::Apply) = (&found.cache, &outcome.live, self.goal) {
            cache.written(written);
        }
        if self.goal == Goal::Plan {
            outcome.live = live;
        }
        let member = resolved.member;
        outcome.readiness =
            outcome.live.as_deref().map(|live| member.readiness(live, member.announced.awaited.as_ref()));
        outcome
    }

    /// Why a live object is not this set's to write, if it is not.
    fn objection(&self, live: &Value, body: &Value, record: &Record) -> Option<String> {
        if let Some(other) =
            self.foreign_controller(live).filter(|other| controller_of(body).is_none_or(|it| it["uid"] != other["uid"]))
        {
            return Some(format!(
                "it is a child of the {} {}",
                other["kind"].as_str().unwrap_or_default(),
                other["name"]
            ));
        }
        let is_child = self.desired.owner().is_some() && controller_of(live).is_some();
        let part_of = live["metadata"]["labels"][PART_OF].as_str().filter(|id| id.starts_with("applyset-"));
        if self.names.is_of_another_set(live)
            || (!is_child && part_of.is_some_and(|id| Some(id) != self.names.apply_set.as_deref()))
        {
            return Some("it is a member of another set".to_owned());
        }
        let was_applied = self.desired.owner().is_some() && was_applied_by(live, &self.applier.manager);
        let is_ours = is_child || was_applied || self.has_applied(live, record) || self.owns_label(live);
        (!is_ours && !self.desired.adopts)
            .then(|| "it exists already, and is in no set; to take it, call `adopt`".to_owned())
    }

    /// The labels prove nothing, since controllers and people copy them.
    pub fn has_applied(&self, live: &Value, record: &Record) -> bool {
        let is_marked = self.names.is_labelled_member(live) && self.names.mark_on(live).is_some();
        text_at(live, "uid").is_some_and(|uid| record.uids.contains(uid))
            || (is_marked && was_applied_by(live, &self.applier.manager))
    }

    fn owns_label(&self, live: &Value) -> bool {
        let owners = Owners::of(live, &self.applier.manager, Part::All);
        !owners.field("metadata").field("labels").field(&self.names.key).ours.is_null()
    }

    /// The reference to its controller, unless that is the set's owner.
    pub fn foreign_controller<'v>(&self, live: &'v Value) -> Option<&'v Value> {
        controller_of(live).filter(|it| self.desired.owner().is_none_or(|owner| owner["metadata"]["uid"] != it["uid"]))
    }
}

fn controller_of(object: &Value) -> Option<&Value> {
    object["metadata"]["ownerReferences"].as_array()?.iter().find(|owner| owner["controller"] == true)
}

pub(super) fn was_applied_by(live: &Value, manager: &str) -> bool {
    entries(live).iter().any(|entry| is_apply(entry, manager, Part::All))
}

impl Member {
    pub fn readiness(&self, live: &Value, awaited: Option<&Awaited>) -> Readiness {
        self.test.as_ref().map_or_else(|| crate::readiness::judge(live, awaited), |test| test(live))
    }
}

impl<'a> Write<'a> {
    fn new(pass: &'a Pass<'a>, resolved: &'a Resolved<'a>) -> Result<Self, String> {
        let (Resolved { member, kind, key }, namespace) = (resolved, resolved.key.place.namespace.as_deref());
        let mut body = pass.desired.object(member, namespace)?;
        // A whole object may have been read with its status, or come from a manifest that has one. A Patch means it.
        if kind.has_status && !member.announced.is_patch {
            body.as_object_mut().map(|fields| fields.remove("status"));
        }
        let digest = (!holds_secrets(&body)).then(|| digest_of(&mut body));
        let mark = pass.names.new_mark(key, member.role, digest);
        let manager = if member.role == Role::Patch { &pass.names.own_manager } else { &pass.applier.manager };
        Ok(Self { pass, resolved, endpoint: kind.endpoint(&pass.applier.server, namespace), manager, body, mark })
    }

    /// `live` ends as the state that was judged last.
    async fn settle(&mut self, live: &mut Option<Arc<Value>>, record: &Record) -> Result<Outcome, Stop> {
        let name = &self.resolved.key.name;
        // A list finds only what has the set's label. A create that meets something else finds that out by itself.
        if live.is_none() && self.resolved.member.role == Role::Patch {
            *live = self.endpoint.get_if_any(name).await?.map(Arc::new);
        }
        for _ in 1..ATTEMPTS {
            match self.attempt(live.as_ref(), record).await {
                Err(Stop::Request(kube::Error::Api(status)))
                    if status.is_conflict() || self.pass.goal == Goal::Plan =>
                {
                    let newer = self.endpoint.get_if_any(name).await?.map(Arc::new);
                    let [tried, now] =
                        [&*live, &newer].map(|it| it.as_deref().map(|it| &it["metadata"]["resourceVersion"]));
                    if tried == now {
                        return Err(kube::Error::Api(status).into());
                    }
                    *live = newer;
                }
                result => return result,
            }
        }
        self.attempt(live.as_ref(), record).await
    }

    async fn attempt(&mut self, live: Option<&Arc<Value>>, record: &Record) -> Result<Outcome, Stop> {
        let (pass, role) = (self.pass, self.resolved.member.role);
        let Some(live) = live else {
            if role == Role::Patch {
                return Err(Stop::Refused("it doesn't exist, and `patching` never creates an object".to_owned()));
            }
            self.mark.deviations = None;
            let created = self.write(None).await?;
            return Ok(self.outcome(Change::Created, Vec::new(), created.into()));
        };
        let earlier = pass.names.mark_on(live);
        let objection = match role {
            _ if earlier.as_ref().is_some_and(|it| !it.is_understood()) => {
                Some("a newer crds has marked it".to_owned())
            }
            Role::Patch => {
                pass.has_applied(live, record).then(|| "it is this set's own, so state it with `with`".to_owned())
            }
            _ if text_at(live, "deletionTimestamp").is_some() => Some("it is being deleted".to_owned()),
            _ => pass.objection(live, &self.body, record),
        };
        objection.map_or(Ok(()), |why| Err(Stop::Refused(why)))?;

        let is_given = |entry: &Value| {
            let mut earlier_managers = pass.desired.earlier_managers.iter();
            role != Role::Patch
                && (is_apply(entry, &pass.names.own_manager, Part::All)
                    || earlier_managers.any(|it| is_update(entry, it)))
        };
        let handed = entries(live).iter().any(is_given).then(|| handed_over(live, is_given, self.manager)).flatten();
        self.mark.deviations = earlier.filter(|it| it.digest == self.mark.digest).and_then(|it| it.deviations);
        if handed.is_none() && self.deviations(live) == self.mark.deviations {
            return Ok(self.outcome(Change::Unchanged, Vec::new(), live.clone()));
        }
        let written = match handed {
            // A dry run cannot see the handing over, so it would report conflicts and miss removals.
            Some(_) if pass.goal == Goal::Plan => return Ok(self.untried(Some(live))),
            Some(entries) => self.write(Some(&write_entries(&self.endpoint, live, entries).await?.read()?)).await?,
            None => self.write(Some(live)).await?,
        };
        let change = if written == **live { Change::Unchanged } else { Change::Updated };
        Ok(self.outcome(change, changes::between(live, &written), written.into()))
    }

    fn outcome(&self, change: Change, fields: Vec<FieldChange>, live: Arc<Value>) -> Outcome {
        Outcome { fields, live: Some(live), ..Outcome::new(self.resolved.key.clone(), change) }
    }

    /// Their digest, if there are any.
    fn deviations(&mut self, live: &Value) -> Option<String> {
        self.pass.names.put_on(&mut self.body, self.resolved.member.role, &self.mark);
        let is_other_version =
            |it: &Value| is_apply(it, self.manager, Part::All) && it["apiVersion"] != self.body["apiVersion"];
        let leeway =
            Leeway { is_built_in: self.resolved.kind.is_built_in(), is_last_applied: self.mark.digest.is_some() };
        let mut found = deviations(&self.body, live, &Owners::of(live, self.manager, Part::All), leeway);
        found.extend(entries(live).iter().find(|it| is_other_version(it)).map(|it| it["apiVersion"].to_string()));
        (!found.is_empty()).then(|| digest(found.join("\n")))
    }

    async fn write(&mut self, live: Option<&Value>) -> kube::Result<Value> {
        let (applied, mut written) = (Instant::now(), self.send(live).await?);
        if self.pass.goal == Goal::Plan {
            return Ok(written);
        }
        // What deviates right after an apply is the server's doing. Once the mark says so, it is no reason for another.
        let found = self.deviations(&written);
        if found != self.mark.deviations && self.mark.digest.is_some() {
            self.mark.deviations = found;
            // Without it, the next pass merely writes again.
            written = self.send(Some(&written)).await.unwrap_or(written);
        }
        if self.resolved.key.place.group_kind() == DEFINITION {
            self.pass.applier.kinds.forget();
            return await_served(self.endpoint.client(), written, applied).await;
        }
        Ok(written)
    }

    async fn send(&mut self, live: Option<&Value>) -> kube::Result<Value> {
        self.pass.names.put_on(&mut self.body, self.resolved.member.role, &self.mark);
        let mut body = self.body.clone();
        body["metadata"]["resourceVersion"] =
            live.and_then(|it| text_at(it, "resourceVersion")).unwrap_or(ONLY_IF_ABSENT).into();
        if let Some(live) = live {
            body["metadata"]["uid"] = live["metadata"]["uid"].clone();
        }
        let (dry_run, force) = (self.pass.goal == Goal::Plan, self.pass.desired.forces);
        let params = PatchParams { dry_run, force, ..PatchParams::apply(self.manager) };
        Apply::of_json(body, self.resolved.kind.main_part()).send(&self.endpoint, &params).await?.read()
    }

    /// Whether a dry run may have failed only because it needs something that the plan has not really written.
    fn awaits_any(&self, unwritten: &[&Outcome], error: &kube::Error) -> bool {
        let kube::Error::Api(status) = error else { return false };
        let is_needed = |earlier: &&Outcome| match (&*earlier.group, &*earlier.kind) {
            DEFINITION => earlier.name == self.resolved.kind.resource() && !matches!(status.code, 403 | 409),
            _ => earlier.change == Change::Created && status.message.contains(&format!("{:?} not found", earlier.name)),
        };
        unwritten.iter().any(is_needed)
    }

    /// The plan for an object that the server cannot try. It shows the stated fields that differ.
    fn untried(&self, live: Option<&Value>) -> Outcome {
        let Some(live) = live else { return Outcome::new(self.resolved.key.clone(), Change::Created) };
        let mut fields = changes::between(live, &self.body);
        fields.retain(|field| field.after.is_some());
        Outcome { fields, ..Outcome::new(self.resolved.key.clone(), Change::Updated) }
    }
}
