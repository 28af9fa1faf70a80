//! One pass over a set, from finding its objects to narrowing its record.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use futures_util::future::{join, join_all};
use serde_json::Value;

use super::Shared;
use super::cache::Watches;
use super::desired::{Desired, Parent};
use super::identity::{Key, NAMESPACE, Place, Stage};
use super::kinds::Kind;
use super::live::{Found, Live, Scopes};
use super::marks::SetNames;
use super::member::{Member, Role};
use super::record::{Holder, Record};
use super::report::{Change, Failure, Outcome, Report, Subject};
use super::secrets::explain;
use crate::writes::text_at;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Apply,
    Plan,
    Delete,
}

pub(super) struct Pass<'a> {
    pub applier: &'a Shared,
    pub desired: &'a Desired,
    pub goal: Goal,
    pub names: SetNames,
    /// Those of the controller that reconciles the owner, if it is wired to the applier.
    pub watches: Option<Arc<Watches>>,
    /// The object that holds the record.
    holder: Key,
}

/// A member whose kind the server knows, or will once the set's definitions are installed.
pub(super) struct Resolved<'a> {
    pub member: &'a Member,
    pub kind: Kind,
    pub key: Key,
}

impl Resolved<'_> {
    fn found_in<'l>(&self, live: &'l Live) -> &'l Found {
        &live[&(self.kind.clone(), self.key.place.namespace.clone())]
    }
}

impl<'a> Pass<'a> {
    pub fn new(applier: &'a Shared, desired: &'a Desired, goal: Goal) -> Self {
        let (holder, names, watches) = match &desired.parent {
            Parent::Named(name) => {
                let namespace = desired.namespace.as_deref().unwrap_or(applier.server.client().default_namespace());
                let holder = Key::new(("", "ConfigMap"), Some(namespace), &format!("crds-set-{name}"));
                (holder.clone(), SetNames::named(&applier.manager, &holder), None)
            }
            Parent::Owner(owner, _) => {
                let holder = Key::of(owner);
                (holder.clone(), SetNames::owned(&applier.manager, holder.clone()), applier.caches.for_owner(&holder))
            }
        };
        Self { applier, desired, goal, names, watches, holder }
    }

    pub async fn run(self) -> Result<Report, Failure> {
        let (_turn, mut outcomes) = (self.applier.pass_turns.acquire().await, BTreeMap::new());
        // Boxed, so that a pass that waits for its turn is small.
        if let Err(why) = Box::pin(self.converge(&mut outcomes)).await {
            outcomes.insert(usize::MAX, Outcome::failed(self.holder.clone(), why));
        }
        let subject = if self.goal == Goal::Plan { Subject::Plan } else { Subject::Writes };
        Report { outcomes: outcomes.into_values().collect(), subject }.into_result()
    }

    /// `outcomes` are by the index of the member. The error is that of the record.
    async fn converge(&self, outcomes: &mut BTreeMap<usize, Outcome>) -> Result<(), String> {
        match self.desired.owner() {
            Some(owner) if text_at(owner, "uid").is_none() => return Err("an owner must come from the server".into()),
            None if self.desired.members.is_empty() && self.goal != Goal::Delete => {
                return Err("the set has no members; to delete all that it holds, call `delete`".into());
            }
            Some(owner) if owner["kind"] == "" => return Err("the owner has no `apiVersion` and `kind`".into()),
            _ => {}
        }
        let of_record = |error| explain(&error, &Value::Null);
        let (holder, (members, mut live)) = join(self.open_record(), self.find_members(outcomes)).await;
        let mut holder = holder.map_err(of_record)?;
        if self.needs_current_owner(&members, &live) {
            holder.read_again().await.map_err(of_record)?;
        }
        if holder.is_dying_owner() && self.goal != Goal::Delete {
            return Ok(());
        }
        // A place that cannot be listed gets no write. In the record, it would fail every later pass.
        let listed = members.values().filter(|it| it.found_in(&live).objects.is_ok());
        let places: BTreeSet<_> = listed.map(|it| it.key.place.clone()).collect();

        let mut places_so_far = &holder.record.places | &places;
        // Whoever replaces the owner wipes the record.
        places_so_far.extend(self.watches.iter().flat_map(|watches| watches.places_of(&self.names.key)));
        if !holder.exists() {
            places_so_far.extend(self.early_namespace().await);
            // The record cannot be written before its own namespace.
            let is_its = |it: &Resolved<'_>| self.is_record_namespace(&it.key);
            self.apply_where(is_its, &members, &live, &holder.record, outcomes).await;
        }
        if self.goal != Goal::Plan {
            holder.update(|record| record.places.clone_from(&places_so_far)).await.map_err(of_record)?;
        }
        for stage in [Stage::Containers, Stage::Settings, Stage::Rest, Stage::Interceptors] {
            self.apply_where(|it| it.key.place.stage() == stage, &members, &live, &holder.record, outcomes).await;
        }

        let uid = |outcome: &Outcome| Some(text_at(outcome.live.as_ref()?, "uid")?.to_owned());
        let ours = members.iter().filter(|(index, it)| it.member.role != Role::Patch && !outcomes[index].has_failed());
        let mut rest = Record::default();
        (rest.places, rest.uids) = (places.clone(), ours.filter_map(|(index, _)| uid(&outcomes[index])).collect());
        if !outcomes.values().any(Outcome::has_failed) {
            live.append(&mut self.find_unmentioned(&(&holder.record.places | &places_so_far) - &places).await?);
            let pruned = self.prune(&members, &live, &holder.record, &mut rest).await;
            outcomes.extend((self.desired.members.len()..).zip(pruned));
        }
        let has_failed = outcomes.values().any(Outcome::has_failed);
        match self.goal {
            Goal::Plan => Ok(()),
            Goal::Delete if rest.places.is_empty() && !has_failed => holder.delete().await,
            Goal::Apply | Goal::Delete => holder.update(|record| self.narrow(record, rest, has_failed)).await,
        }
        .map_err(of_record)
    }

    /// The caller's copy of the owner will do only for a watched pass that gives it no new child. An outdated record could
    /// lack the child's place, and a reference to an owner that was deleted meanwhile would have the child deleted too.
    fn needs_current_owner(&self, members: &BTreeMap<usize, Resolved<'_>>, live: &Live) -> bool {
        let is_new = |it: &Resolved<'_>| {
            let found = it.found_in(live).objects.as_ref().ok().and_then(|objects| objects.get(&it.key.name));
            let is_child = it.member.role == Role::Member && !self.desired.must_outlive_owner(it.member);
            found.is_none_or(|live| is_child && !self.desired.is_owner_of(live))
        };
        let is_watched = self.watches.is_some() && self.goal != Goal::Delete;
        self.desired.owner().is_some() && (!is_watched || members.values().any(is_new))
    }

    fn narrow(&self, record: &mut Record, mut rest: Record, has_failed: bool) {
        if has_failed {
            rest.places.append(&mut record.places);
            rest.uids.append(&mut record.uids);
        }
        record.places = rest.places;
        if self.desired.owner().is_none() {
            record.uids = rest.uids;
        }
    }

    async fn open_record(&self) -> kube::Result<Holder<'_>> {
        let (server, namespace, owner) =
            (&self.applier.server, self.holder.place.namespace.as_deref(), self.desired.owner());
        let endpoint = match owner.and_then(|owner| owner["apiVersion"].as_str()) {
            Some(api_version) => {
                self.applier.served(api_version, &self.holder.place.kind).await?.endpoint(server, namespace)
            }
            None => server
                .below("api")
                .below("v1")
                .below("namespaces")
                .below(namespace.unwrap_or_default())
                .below("configmaps"),
        };
        Holder::open(endpoint, &self.holder, &self.names, &self.applier.manager, owner).await
    }

    pub fn is_record_namespace(&self, key: &Key) -> bool {
        key.place.group_kind() == NAMESPACE && Some(&key.name) == self.holder.place.namespace.as_ref()
    }

    /// A run may have been killed between creating the record's namespace and the record.
    async fn early_namespace(&self) -> Option<Place> {
        let namespaces = self.applier.server.below("api").below("v1").below("namespaces");
        let live = namespaces.get(self.holder.place.namespace.as_ref()?).await.ok()?;
        self.names.is_labelled_member(&live).then(|| Key::of(&live).place)
    }

    async fn find_members(&self, outcomes: &mut BTreeMap<usize, Outcome>) -> (BTreeMap<usize, Resolved<'a>>, Live) {
        let members = if self.goal == Goal::Delete { BTreeMap::new() } else { self.resolve(outcomes).await };
        let live = self.find_live(scopes_of(&members)).await;
        (members, live)
    }

    /// The members that can be applied, by their index. The others get their outcome.
    pub async fn resolve(&self, outcomes: &mut BTreeMap<usize, Outcome>) -> BTreeMap<usize, Resolved<'a>> {
        let type_of = |member: &'a Member| (member.api_version(), member.stated["kind"].as_str().unwrap_or_default());
        let sound = self.desired.members.iter().filter(|member| member.fault.is_none());
        let types: BTreeSet<_> = sound.map(type_of).collect();
        let kinds = join_all(types.iter().map(|&(api_version, kind)| self.find_kind_of(api_version, kind))).await;
        let kinds: BTreeMap<_, _> = types.into_iter().zip(kinds).collect();

        let (mut resolved, mut seen) = (BTreeMap::new(), HashSet::new());
        for (index, member) in self.desired.members.iter().enumerate() {
            let mut key = member.stated_key();
            let kind = member.fault.clone().map_or_else(|| kinds[&type_of(member)].clone(), Err).and_then(|kind| {
                key.place.namespace = kind.is_namespaced.then(|| self.namespace_of(member).to_owned());
                let is_new = seen.insert(key.clone()) && (key != self.holder || self.desired.owner().is_some());
                if is_new { Ok(kind) } else { Err("the set holds it twice".to_owned()) }
            });
            match kind {
                Ok(kind) => _ = resolved.insert(index, Resolved { member, kind, key }),
                Err(why) => _ = outcomes.insert(index, Outcome::failed(key, why)),
            }
        }
        resolved
    }

    pub fn namespace_of<'m>(&'m self, member: &'m Member) -> &'m str {
        self.desired.namespace_of(member).unwrap_or(self.applier.server.client().default_namespace())
    }

    /// The set's own definition wins, since it is applied first.
    async fn find_kind_of(&self, api_version: &str, kind: &str) -> Result<Kind, String> {
        match self.desired.members.iter().find_map(|member| Kind::defined_by(&member.stated, api_version, kind)) {
            Some(kind) => Ok(kind),
            None => self.applier.served(api_version, kind).await.map_err(|error| explain(&error, &Value::Null)),
        }
    }

    /// The objects in the places where the set has no member now.
    async fn find_unmentioned(&self, places: BTreeSet<Place>) -> Result<Live, String> {
        let mut scopes = Scopes::new();
        for same_kind in Vec::from_iter(places).chunk_by(|one, other| one.group_kind() == other.group_kind()) {
            let kind = self.applier.kinds.find_any(&self.applier.server, same_kind[0].group_kind()).await;
            let kind = kind.map_err(|error| format!("{}: {}", same_kind[0].kind, explain(&error, &Value::Null)))?;
            scopes.extend(kind.map(|kind| (kind, same_kind.iter().map(|place| place.namespace.clone()).collect())));
        }
        Ok(self.find_live(scopes).await)
    }

    /// Applies the members that are `chosen` and have no outcome yet, side by side.
    async fn apply_where(
        &self,
        chosen: impl Fn(&Resolved<'_>) -> bool,
        members: &BTreeMap<usize, Resolved<'_>>,
        live: &Live,
        record: &Record,
        outcomes: &mut BTreeMap<usize, Outcome>,
    ) {
        let members: Vec<_> =
            members.iter().filter(|(index, it)| chosen(it) && !outcomes.contains_key(index)).collect();
        let is_written = |outcome: &&Outcome| matches!(outcome.change, Change::Created | Change::Updated);
        let unwritten: Vec<_> = outcomes.values().filter(|_| self.goal == Goal::Plan).filter(is_written).collect();
        let applied = join_all(
            members.iter().map(|(_, member)| self.apply_member(member, member.found_in(live), record, &unwritten)),
        );
        let applied = applied.await;
        outcomes.extend(members.iter().map(|(index, _)| **index).zip(applied));
    }
}

pub(super) fn scopes_of(members: &BTreeMap<usize, Resolved<'_>>) -> Scopes {
    let mut scopes = Scopes::new();
    for member in members.values() {
        scopes.entry(member.kind.clone()).or_default().insert(member.key.place.namespace.clone());
    }
    scopes
}

impl Shared {
    pub async fn served(&self, api_version: &str, kind: &str) -> kube::Result<Kind> {
        let unknown =
            || format!("the server has no kind {kind} in {api_version}; install its CRD, or add that to the set");
        self.kinds
            .find(&self.server, api_version, kind)
            .await?
            .ok_or_else(|| crate::writes::failure(&unknown(), "NotFound", 404))
    }
}
