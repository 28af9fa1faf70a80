//! Definitions gathered from several places, and what it means when a kind comes twice.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::Crd;

/// Definitions by kind and group, each with a note of type `O` that says where it came from.
///
/// A definition that differs from the first of its kind only in metadata is that one again, as a
/// chart's copy and a plain file may be. Any other is a [`Conflict`], which is an error only for
/// a caller that needs the kind.
#[derive(Clone, Debug)]
pub struct CrdSet<O = String> {
    kinds: BTreeMap<String, BTreeMap<String, Vec<Member<O>>>>,
}

/// One definition of a [`CrdSet`].
#[derive(Clone, Debug)]
pub struct Member<O = String> {
    /// The definition.
    pub crd: Crd,
    /// Where it came from.
    pub origin: O,
}

/// Two different definitions of one kind.
#[derive(Debug)]
pub struct Conflict<O = String> {
    /// The kind, without its group.
    pub kind: String,
    /// Where the two came from.
    pub origins: Box<[O; 2]>,
}

/// Why a set cannot give the kinds that were asked for.
#[derive(Debug)]
pub enum SelectError<O = String> {
    /// No kind has this name.
    Unknown {
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// One of them is defined twice.
    Conflict(Conflict<O>),
}

/// Whether `name`, which is `KIND` or `KIND.GROUP` as kubectl spells it, stands for this kind.
pub fn names_kind(name: &str, group: &str, kind: &str) -> bool {
    spellings(group, kind).contains(&kind_and_group(name))
}

fn kind_and_group(name: &str) -> (&str, Option<&str>) {
    name.split_once('.').map_or((name, None), |(kind, group)| (kind, Some(group)))
}

fn spellings<'a>(group: &'a str, kind: &'a str) -> [(&'a str, Option<&'a str>); 2] {
    [(kind, None), (kind, Some(group))]
}

impl<O> CrdSet<O> {
    /// Adds a definition, unless the set already has the same one.
    pub fn insert(&mut self, crd: Crd, origin: O) {
        let groups = self.kinds.entry(crd.kind().to_owned()).or_default();
        let members = groups.entry(crd.group().to_owned()).or_default();
        let Some(crd) = (if let Some(first) = members.first_mut() { first.crd.absorb(crd) } else { Some(crd) }) else {
            return;
        };
        if members.first().is_none_or(|first| first.crd.json()["spec"] != crd.json()["spec"]) {
            members.push(Member { crd, origin });
        }
    }

    /// Whether it has no definition.
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Every definition, conflicting ones too, by kind and then by group.
    pub fn members(&self) -> impl Iterator<Item = &Member<O>> {
        self.kinds.values().flat_map(BTreeMap::values).flatten()
    }

    /// The definitions of one kind. There are several only if they conflict.
    pub fn definitions(&self, group: &str, kind: &str) -> &[Member<O>] {
        self.kinds.get(kind).and_then(|groups| groups.get(group)).map_or(&[], Vec::as_slice)
    }

    /// The one definition of a kind, if the set has the kind.
    pub fn get(&self, group: &str, kind: &str) -> Result<Option<&Member<O>>, Conflict<&O>> {
        match self.definitions(group, kind) {
            [first, second, ..] => Err(Conflict::new(&first.crd, [&first.origin, &second.origin])),
            members => Ok(members.first()),
        }
    }

    /// The one definition of each kind that `names` stand for, or of every kind, by kind and then by group.
    pub fn select(self, names: Option<&[String]>) -> Result<Vec<Member<O>>, SelectError<O>> {
        if let Some(name) = names.into_iter().flatten().find(|name| !self.has(name)) {
            return Err(SelectError::Unknown { name: name.clone(), known: self.names() });
        }
        let names = names.map(|names| BTreeSet::from_iter(names.iter().map(|name| kind_and_group(name))));
        let mut selected = Vec::new();
        for (kind, groups) in self.kinds {
            for (group, members) in groups {
                let spellings = spellings(&group, &kind);
                if names.as_ref().is_none_or(|names| spellings.iter().any(|name| names.contains(name))) {
                    selected.extend(only(members).map_err(SelectError::Conflict)?);
                }
            }
        }
        Ok(selected)
    }

    /// Whether `name` stands for any of its kinds.
    fn has(&self, name: &str) -> bool {
        let (kind, _) = kind_and_group(name);
        self.kinds.get(kind).is_some_and(|groups| groups.keys().any(|group| names_kind(name, group, kind)))
    }

    /// The shortest name that picks each kind alone.
    fn names(&self) -> Vec<String> {
        let names = self.kinds.iter().flat_map(|(kind, groups)| {
            groups.keys().map(move |group| if groups.len() == 1 { kind.clone() } else { format!("{kind}.{group}") })
        });
        names.collect()
    }
}

fn only<O>(members: Vec<Member<O>>) -> Result<Option<Member<O>>, Conflict<O>> {
    let mut members = members.into_iter();
    match (members.next(), members.next()) {
        (Some(first), Some(second)) => Err(Conflict::new(&first.crd, [first.origin, second.origin])),
        (first, _) => Ok(first),
    }
}

impl<O> Default for CrdSet<O> {
    fn default() -> Self {
        Self { kinds: BTreeMap::new() }
    }
}

impl<O> Extend<(Crd, O)> for CrdSet<O> {
    fn extend<I: IntoIterator<Item = (Crd, O)>>(&mut self, definitions: I) {
        definitions.into_iter().for_each(|(crd, origin)| self.insert(crd, origin));
    }
}

impl<O> FromIterator<(Crd, O)> for CrdSet<O> {
    fn from_iter<I: IntoIterator<Item = (Crd, O)>>(definitions: I) -> Self {
        let mut set = Self::default();
        set.extend(definitions);
        set
    }
}

impl<O> Conflict<O> {
    fn new(crd: &Crd, origins: [O; 2]) -> Self {
        Self { kind: crd.kind().to_owned(), origins: Box::new(origins) }
    }
}

impl<O: fmt::Display> fmt::Display for Conflict<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut origins = self.origins.iter().map(O::to_string).collect::<Vec<_>>();
        origins.dedup();
        write!(f, "{}: there are two different definitions of `{}`", origins.join(" and "), self.kind)
    }
}

impl<O: fmt::Display> fmt::Display for SelectError<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { name, known } => {
                write!(f, "there is no kind {name:?}; the kinds are `{}`", known.join("`, `"))
            }
            Self::Conflict(conflict) => write!(f, "{conflict}; keep one of them"),
        }
    }
}

impl<O: fmt::Display + fmt::Debug> std::error::Error for SelectError<O> {}
