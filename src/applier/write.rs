//! Brings one member about, with no write if it is there already.

use std::sync::Arc;
use std::time::Instant;

use kube::api::PatchParams;
use serde_json::Value;

use super::deviations::member_deviations;
use super::equivalence::Leeway;
use super::identity::DEFINITION;
use super::live::Found;
use super::marks::{Mark, digest, digest_of};
use super::member::Role;
use super::pass::{Goal, Pass, Resolved};
use super::record::Record;
use super::report::{Change, Outcome};
use super::secrets::{explain, holds_secrets};
use super::{FieldChange, changes};
use crate::writes::apply::Apply;
use crate::writes::endpoint::Endpoint;
use crate::writes::hand_over::{handed_over, is_update, write_entries};
use crate::writes::install::{await_served, is_established};
use crate::writes::merge_patch::Part;
use crate::writes::owners::{entries, is_apply};
use crate::writes::{is_not_found, text_at};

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
        let mut outcome = match write.bring_about(&mut live, record).await {
            Ok(outcome) => outcome,
            Err(Stop::Refused(why)) => return fail(why),
            Err(Stop::Request(error)) if write.awaits_any(unwritten, &error) => write.untried(live.as_deref()),
            Err(Stop::Request(error)) => {
                if is_not_found(&error) {
                    self.applier.kinds.forget();
                }
                let why =
                    explain(&error, &write.body) + &write.other_writers(&error, live.as_deref()).unwrap_or_default();
                // What was read after a conflict may be someone else's.
                return Outcome { live: live.filter(|it| self.names.mark_on(it).is_some()), ..fail(why) };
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
    async fn bring_about(&mut self, live: &mut Option<Arc<Value>>, record: &Record) -> Result<Outcome, Stop> {
        let mut outcome = self.settle(live, record).await?;
        let is_definition = self.pass.goal == Goal::Apply && self.resolved.key.place.group_kind() == DEFINITION;
        let is_unsure = |definition: &&Value| outcome.change != Change::Unchanged || !is_established(definition);
        if let Some(definition) = outcome.live.as_deref().filter(|_| is_definition).filter(is_unsure) {
            let served = await_served(self.endpoint.client(), definition.clone(), Instant::now()).await;
            self.pass.applier.kinds.forget();
            outcome.live = Some(served?.into());
        }
        Ok(outcome)
    }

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
                    // The collector does that for `--cascade=orphan`, which the next pass learns from the owner.
                    let is_child = |it: &Option<Arc<Value>>| it.as_ref().map(|it| self.pass.desired.is_owner_of(it));
                    if (is_child(live), is_child(&newer)) == (Some(true), Some(false)) {
                        return Err(Stop::Refused("its owner reference has just been removed".to_owned()));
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
        let has_owner_to_lose = pass.desired.must_outlive_owner(self.resolved.member) && pass.desired.is_owner_of(live);
        if handed.is_none() && !has_owner_to_lose && self.deviations(live) == self.mark.deviations {
            return Ok(self.outcome(Change::Unchanged, Vec::new(), live.clone()));
        }
        let written = match handed {
            // A dry run cannot see the handing over, so it would report conflicts and miss removals.
            Some(_) if pass.goal == Goal::Plan => return Ok(self.untried(Some(live))),
            Some(entries) => self.write(Some(&write_entries(&self.endpoint, live, entries).await?.read()?)).await?,
            None => self.write(Some(live)).await?,
        };
        let written = if has_owner_to_lose { self.disown(written).await? } else { written };
        let change = if written == **live { Change::Unchanged } else { Change::Updated };
        Ok(self.outcome(change, changes::between(live, &written), written.into()))
    }

    /// An apply cannot remove a reference that another manager wrote.
    async fn disown(&self, mut live: Value) -> kube::Result<Value> {
        if self.pass.goal != Goal::Plan && self.pass.desired.is_owner_of(&live) {
            return self.pass.let_go(&self.endpoint, &live, false).await?.read();
        }
        self.pass.desired.remove_owner_from(&mut live);
        Ok(live)
    }

    fn outcome(&self, change: Change, fields: Vec<FieldChange>, live: Arc<Value>) -> Outcome {
        Outcome { fields, live: Some(live), ..Outcome::new(self.resolved.key.clone(), change) }
    }

    /// Their digest, if there are any.
    fn deviations(&mut self, live: &Value) -> Option<String> {
        self.pass.names.put_on(&mut self.body, self.resolved.member.role, &self.mark);
        let leeway =
            Leeway { is_built_in: self.resolved.kind.is_built_in(), is_last_applied: self.mark.digest.is_some() };
        let found = member_deviations(&self.body, live, self.manager, leeway);
        (!found.is_empty()).then(|| digest(found.join("\n")))
    }

    async fn write(&mut self, live: Option<&Value>) -> kube::Result<Value> {
        let mut written = self.send(live).await?;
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
        Ok(written)
    }

    async fn send(&mut self, live: Option<&Value>) -> kube::Result<Value> {
        self.pass.names.put_on(&mut self.body, self.resolved.member.role, &self.mark);
        let mut body = self.body.clone();
        if let Some(live) = live {
            body["metadata"]["uid"] = live["metadata"]["uid"].clone();
        }
        let (dry_run, force) = (self.pass.goal == Goal::Plan, self.pass.desired.forces);
        let params = PatchParams { dry_run, force, ..PatchParams::apply(self.manager) };
        let version = live.and_then(|it| text_at(it, "resourceVersion")).unwrap_or(ONLY_IF_ABSENT);
        let apply = Apply::of_json(body, self.resolved.kind.main_part()).locked_to(version);
        apply.send_over(live.unwrap_or(&Value::Null), &self.endpoint, &params).await?.read()
    }

    /// The server judges the whole object, so its objection may be to a field that the member doesn't have.
    fn other_writers(&self, error: &kube::Error, live: Option<&Value>) -> Option<String> {
        let others = entries(live?).iter().filter(|it| it["subresource"].is_null() && it["manager"] != self.manager);
        let names = others.map(|it| it["manager"].to_string()).reduce(|all, name| format!("{all}, {name}"))?;
        let advice = "which an apply leaves in place. If one of those is at fault, such as a list item, remove it";
        matches!(error, kube::Error::Api(status) if status.code == 422)
            .then(|| format!(". The object also has fields that were written by {names}, {advice}"))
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
