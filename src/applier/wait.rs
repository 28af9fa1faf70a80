//! Watches the members of a set until they are ready.

use std::collections::{BTreeMap, HashMap};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use crds_schema::{Awaited, Version};
use futures_util::future::{Either, join_all, select};
use serde_json::Value;
use tokio::sync::mpsc;

use super::follow::{Event, follow, is_forbidden};
use super::identity::{DEFINITION, Key};
use super::kinds::{Kind, Scope};
use super::pass::{Pass, Resolved, scopes_of};
use super::report::{Change, Failure, Outcome, Report, Subject};
use super::secrets::explain;
use crate::Readiness;

/// Some verdicts change with time alone.
const TICK: Duration = Duration::from_secs(1);

type Progress<'a> = &'a mut (dyn FnMut(&Outcome) + Send);

struct Waiting<'a> {
    members: BTreeMap<usize, Resolved<'a>>,
    outcomes: BTreeMap<usize, Outcome>,
    by_key: HashMap<Key, usize>,
    awaited: HashMap<Kind, Option<Awaited>>,
    progress: Progress<'a>,
}

pub(super) async fn wait<'a>(pass: &Pass<'a>, timeout: Duration, progress: Progress<'a>) -> Result<Report, Failure> {
    let (members, outcomes, by_key, awaited) = Default::default();
    let mut waiting = Waiting { members, outcomes, by_key, awaited, progress };
    _ = tokio::time::timeout(timeout, waiting.run(pass)).await;
    let unseen = Readiness::Pending("the server has not answered".to_owned());
    for (index, member) in pass.desired.members.iter().enumerate() {
        let outcome =
            waiting.outcomes.entry(index).or_insert_with(|| Outcome::new(member.stated_key(), Change::Unchanged));
        outcome.readiness.get_or_insert_with(|| unseen.clone());
    }
    Report { outcomes: waiting.outcomes.into_values().collect(), subject: Subject::Wait }.into_result()
}

impl<'a> Waiting<'a> {
    async fn run(&mut self, pass: &Pass<'a>) {
        self.members = pass.resolve(&mut self.outcomes).await;
        for (&index, member) in &self.members {
            self.outcomes.insert(index, Outcome::new(member.key.clone(), Change::Unchanged));
            self.by_key.insert(member.key.clone(), index);
        }
        let mut scopes = Vec::new();
        for (kind, namespaces) in scopes_of(&self.members) {
            scopes.extend(pass.fewest_scopes(&kind, &namespaces).await.into_iter().map(|it| (kind.clone(), it)));
            let mut announced = self.members.values().filter(|it| it.kind == kind).map(|it| &it.member.announced);
            let awaited = match announced.find(|it| it.is_generated) {
                Some(announced) => announced.awaited.clone(),
                None => awaited_in_cluster(pass, &kind).await,
            };
            self.awaited.insert(kind, awaited);
        }

        let (sender, mut events) = mpsc::unbounded_channel();
        let watches = join_all(scopes.iter().map(|scope @ (kind, namespace)| {
            let (endpoint, sender) = (kind.endpoint(&pass.applier.server, namespace.as_deref()), sender.clone());
            follow(endpoint, kind.clone(), pass.names.key.clone(), move |event| _ = sender.send((scope, event)))
        }));
        let judging = async {
            let mut ticks = tokio::time::interval(TICK);
            while !self.is_over() {
                match select(pin!(events.recv()), pin!(ticks.tick())).await {
                    Either::Left((Some((scope, event)), _)) => self.take_in(scope, event),
                    _ => self.judge_pending(),
                }
            }
        };
        select(pin!(watches), pin!(judging)).await;
    }

    fn is_over(&self) -> bool {
        let has_failed = |it: &Outcome| it.has_failed() || matches!(it.readiness, Some(Readiness::Failed(_)));
        let mut outcomes = self.outcomes.values();
        // A failure waits for the first word on the others, so that the report names all that have failed.
        (outcomes.clone().any(has_failed) && outcomes.clone().all(|it| it.has_failed() || it.readiness.is_some()))
            || outcomes.all(|it| it.readiness == Some(Readiness::Ready))
    }

    fn take_in(&mut self, (kind, namespace): &Scope, event: Event) {
        let covers =
            |it: &Resolved<'_>| it.kind == *kind && (namespace.is_none() || *namespace == it.key.place.namespace);
        let covered = || Vec::from_iter(self.members.iter().filter(|(_, it)| covers(it)).map(|(&index, _)| index));
        let index_of =
            |object: &Value| self.by_key.get(&Key::of(object)).copied().filter(|it| covers(&self.members[it]));
        match event {
            Event::Connected => {}
            Event::Changed(object) => {
                index_of(&object).into_iter().for_each(|index| self.see(index, Some(object.clone().into())))
            }
            Event::Deleted(object) => index_of(&object).into_iter().for_each(|index| self.see(index, None)),
            Event::Listed(objects, _) => {
                let mut objects: HashMap<_, _> =
                    objects.into_iter().filter_map(|it| Some((index_of(&it)?, Arc::new(it)))).collect();
                covered().into_iter().for_each(|index| self.see(index, objects.remove(&index)));
            }
            Event::Broken(error) => {
                let why = explain(&error, &Value::Null);
                let readiness = if is_forbidden(&error) { Readiness::Failed } else { Readiness::Pending };
                for index in covered() {
                    self.outcomes.entry(index).and_modify(|outcome| outcome.live = None);
                    self.tell(index, readiness(format!("it cannot be watched: {why}")));
                }
            }
        }
    }

    fn see(&mut self, index: usize, live: Option<Arc<Value>>) {
        let Resolved { member, kind, .. } = &self.members[&index];
        let absent = || Readiness::Pending("it doesn't exist, or this set has not applied it".to_owned());
        let readiness = live.as_deref().map_or_else(absent, |live| member.readiness(live, self.awaited[kind].as_ref()));
        self.outcomes.entry(index).and_modify(|outcome| outcome.live = live);
        self.tell(index, readiness);
    }

    fn judge_pending(&mut self) {
        let pending = self.outcomes.iter().filter(|(_, it)| matches!(it.readiness, Some(Readiness::Pending(_))));
        for (index, live) in Vec::from_iter(pending.filter_map(|(&index, it)| Some((index, it.live.clone()?)))) {
            self.see(index, Some(live));
        }
    }

    fn tell(&mut self, index: usize, readiness: Readiness) {
        if let Some(outcome) = self.outcomes.get_mut(&index).filter(|it| it.readiness.as_ref() != Some(&readiness)) {
            outcome.readiness = Some(readiness);
            (self.progress)(outcome);
        }
    }
}

/// A derived or dynamic type doesn't know what its CRD promises. The server does, if RBAC lets us ask.
async fn awaited_in_cluster(pass: &Pass<'_>, kind: &Kind) -> Option<Awaited> {
    if kind.is_built_in() {
        return None;
    }
    let definitions =
        pass.applier.server.below("apis").below(DEFINITION.0).below("v1").below("customresourcedefinitions");
    let definition = definitions.get(&kind.resource()).await.ok()?;
    Version::all(&definition).find(|version| version.name == kind.version)?.awaited()
}
