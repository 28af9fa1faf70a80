//! What happened to each object of a set, or would.

use std::fmt::{self, Write};
use std::sync::Arc;

use kube::Resource;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::FieldChange;
use super::identity::Key;
use crate::Readiness;
use crate::writes::text_at;

/// The result of an [`Applier`](crate::Applier)'s work. It prints as a list of the changes, and serializes.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// One for each member, in their order, and then one for each object that the set no longer holds.
    pub outcomes: Vec<Outcome>,
    #[serde(skip)]
    pub(super) subject: Subject,
}

/// What a report is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Plan,
    Writes,
    Wait,
}

/// What happened to one object.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Its API group, which is empty for the core group.
    pub group: String,
    /// Its kind.
    pub kind: String,
    /// `None` if its kind has none.
    pub namespace: Option<String>,
    /// Its name.
    pub name: String,
    /// What was done to it, or in a plan what would be.
    pub change: Change,
    /// The fields that were updated or released.
    pub fields: Vec<FieldChange>,
    /// `None` for an object that is no member, or that doesn't exist yet.
    pub readiness: Option<Readiness>,
    #[serde(skip)]
    pub(super) live: Option<Arc<Value>>,
}

/// What was done to an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Change {
    /// It was as stated.
    Unchanged,
    /// It did not exist.
    Created,
    /// Its fields were changed, or only who owns them.
    Updated,
    /// It is someone else's, and the set no longer patches it.
    Released,
    /// The set no longer holds it.
    Deleted,
    /// The set no longer holds it, but it may not be deleted.
    Kept,
    /// It could not be written or read, for this reason.
    Failed(String),
}

/// The error of an [`Applier`](crate::Applier). It names every object that failed, and in a wait those that are pending.
pub struct Failure {
    /// All that happened, the rest of the set included.
    pub report: Report,
}

impl Report {
    /// The member of this kind and name, as the server holds it, also if a change to it was refused.
    pub fn get<K: Resource<DynamicType = ()> + DeserializeOwned>(&self, name: &str) -> serde_json::Result<Option<K>> {
        let mut live = self.outcomes.iter().filter_map(|outcome| outcome.live.as_deref());
        live.find(|live| is_named::<K>(live, name)).map(K::deserialize).transpose()
    }

    /// That of the whole set, with the names of the members that have failed or else of those that are pending.
    pub fn readiness(&self) -> Readiness {
        let all = |pick: fn(&Outcome) -> Option<&str>| {
            let whys =
                self.outcomes.iter().filter_map(|outcome| Some(format!("{}: {}", outcome.key(), pick(outcome)?)));
            whys.reduce(|all, why| format!("{all}; {why}"))
        };
        let failed = all(|outcome| match (&outcome.change, &outcome.readiness) {
            (Change::Failed(why), _) | (_, Some(Readiness::Failed(why))) => Some(why),
            _ => None,
        });
        let pending = all(|outcome| match &outcome.readiness {
            Some(Readiness::Pending(why)) => Some(why),
            _ => None,
        });
        failed.map(Readiness::Failed).or(pending.map(Readiness::Pending)).unwrap_or(Readiness::Ready)
    }

    fn faults(&self) -> impl Iterator<Item = &Outcome> {
        let is_unready = |it: &Outcome| self.subject == Subject::Wait && it.readiness != Some(Readiness::Ready);
        self.outcomes.iter().filter(move |outcome| outcome.has_failed() || is_unready(outcome))
    }

    pub(super) fn into_result(self) -> Result<Self, Failure> {
        if self.faults().next().is_some() { Err(Failure { report: self }) } else { Ok(self) }
    }
}

pub(super) fn is_named<K: Resource<DynamicType = ()>>(object: &Value, name: &str) -> bool {
    text_at(object, "name") == Some(name)
        && object["kind"] == *K::kind(&())
        && object["apiVersion"] == *K::api_version(&())
}

impl Outcome {
    pub(super) fn new(Key { place, name }: Key, change: Change) -> Self {
        let (group, kind, namespace) = (place.group, place.kind, place.namespace);
        Self { group, kind, namespace, name, change, fields: Vec::new(), readiness: None, live: None }
    }

    pub(super) fn failed(key: Key, why: impl Into<String>) -> Self {
        Self::new(key, Change::Failed(why.into()))
    }

    pub(super) fn has_failed(&self) -> bool {
        matches!(self.change, Change::Failed(_))
    }

    pub(super) fn key(&self) -> Key {
        Key::new((&self.group, &self.kind), self.namespace.as_deref(), &self.name)
    }
}

impl Change {
    /// What is done, and what would be.
    fn words(&self) -> [&'static str; 2] {
        match self {
            Self::Unchanged => ["unchanged", "unchanged"],
            Self::Created => ["created", "to create"],
            Self::Updated => ["updated", "to update"],
            Self::Released => ["released", "to release"],
            Self::Deleted => ["deleted", "to delete"],
            Self::Kept => ["kept", "to keep"],
            Self::Failed(_) => ["failed", "failing"],
        }
    }
}

/// Text from a cluster cannot move a terminal's cursor, or pass for another line.
fn write_line(f: &mut fmt::Formatter<'_>, line: &str) -> fmt::Result {
    line.chars().try_for_each(|it| {
        if crds_schema::is_unprintable(it) { write!(f, "{}", it.escape_debug()) } else { f.write_char(it) }
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.subject == Subject::Wait {
            self.faults().try_for_each(|outcome| writeln!(f, "{outcome}"))?;
            return write!(f, "{} of {} ready", self.outcomes.len() - self.faults().count(), self.outcomes.len());
        }
        let mut counts = Vec::<(&str, usize)>::new();
        for outcome in &self.outcomes {
            let word = outcome.change.words()[usize::from(self.subject == Subject::Plan)];
            match counts.iter_mut().find(|(counted, _)| *counted == word) {
                Some((_, count)) => *count += 1,
                None => counts.push((word, 1)),
            }
            match &outcome.change {
                Change::Unchanged => continue,
                Change::Failed(why) => write_line(f, &format!("{word:<10} {}: {why}", outcome.key()))?,
                _ => write_line(f, &format!("{word:<10} {}", outcome.key()))?,
            }
            for field in &outcome.fields {
                writeln!(f).and_then(|()| write_line(f, &format!("{:<12} {field}", "")))?;
            }
            writeln!(f)?;
        }
        let counts: Vec<_> = counts.iter().map(|(word, count)| format!("{count} {word}")).collect();
        f.write_str(&if counts.is_empty() { "no objects".to_owned() } else { counts.join(", ") })
    }
}

/// The object's name, with why it failed or else with its readiness.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let told = match (&self.change, &self.readiness) {
            (Change::Failed(why), _) => why.clone(),
            (_, Some(readiness)) => readiness.to_string(),
            (change, None) => change.words()[0].to_owned(),
        };
        write_line(f, &format!("{}: {told}", self.key()))
    }
}

/// It leaves out the live object, which may be a Secret.
impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut output = f.debug_struct("Outcome");
        output.field("object", &self.key().to_string()).field("change", &self.change).field("fields", &self.fields);
        output.field("readiness", &self.readiness).finish_non_exhaustive()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report.faults().map(Outcome::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// It gives the text of `Display`, since that is what a `main` that returns it should print.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
