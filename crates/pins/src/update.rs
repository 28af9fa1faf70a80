//! Re-pinning a family, worked out in memory.

use std::collections::BTreeSet;

use crds_schema::{Crd, names_kind};

use crate::add::Existing;
use crate::{
    ChartValues, Error, Family, FamilyName, Fetcher, Folder, Found, Loaded, Losses, Pin, Selection, Source, Transaction,
};

/// How to re-pin a family.
pub struct Update<'a> {
    /// What its new sources gave, or nothing to fetch those of the manifest.
    pub replacements: Vec<Loaded>,
    /// The ref, release or version to move the manifest's sources to.
    pub to: Option<&'a str>,
    /// More values for the manifest's charts.
    pub values: &'a ChartValues,
    /// Whether to unpin what the sources no longer have, instead of failing.
    pub drop_missing: bool,
    /// Whether files may be lost.
    pub losses: Losses,
}

/// A family's update, before it is committed.
pub struct Updated<'f> {
    /// The changes.
    pub transaction: Transaction<'f>,
    /// The CRDs that are replaced or dropped, unless they are neither on disk nor at their sources.
    pub old: Option<Vec<Crd>>,
    /// The CRDs in their place.
    pub new: Vec<Crd>,
    /// The pins that stay as they are, since they were piped in or nothing was piped in for them.
    pub untouched: Vec<&'f Pin>,
}

/// Groups and kinds.
type Kinds = BTreeSet<(String, String)>;

/// Which pins an update leaves as they are.
#[derive(Clone, Copy)]
enum LeftAlone {
    Nothing,
    /// Those that were piped in, since they cannot be fetched with the rest.
    PipedPins,
    /// Those of the kinds that it is not given.
    OtherKinds,
}

/// A family's pins, by what an update does with them.
#[derive(Default)]
struct PinsByOutcome<'f> {
    untouched: Vec<&'f Pin>,
    replaced: Vec<&'f Pin>,
    dropped: Vec<&'f Pin>,
}

impl<'f> PinsByOutcome<'f> {
    fn of(pins: &[&'f Pin], family: &Family, given: &Kinds, left_alone: LeftAlone) -> Self {
        let mut sorted = Self::default();
        for &pin in pins {
            let is_given = given.contains(&(pin.defines.group().to_owned(), pin.defines.kind().to_owned()));
            let outcome = match left_alone {
                _ if !family.wants(pin.defines.key()) => &mut sorted.dropped,
                LeftAlone::PipedPins if pin.source == Source::Piped => &mut sorted.untouched,
                _ if is_given => &mut sorted.replaced,
                LeftAlone::OtherKinds => &mut sorted.untouched,
                LeftAlone::PipedPins | LeftAlone::Nothing => &mut sorted.dropped,
            };
            outcome.push(pin);
        }
        sorted
    }
}

impl Folder {
    /// Makes a family what its sources give now.
    pub fn update(&self, name: &FamilyName, update: Update, fetcher: &Fetcher) -> Result<Updated<'_>, Error> {
        let Update { replacements, to, values, drop_missing, losses } = update;
        let mut family = self.manifest.families().get(name).cloned().unwrap_or_default();
        let pins = self.lock.family(name);
        let (Found { loaded, missing }, left_alone) = if replacements.is_empty() {
            let left_alone =
                if family.sources.contains(&Source::Piped) { LeftAlone::PipedPins } else { LeftAlone::Nothing };
            (self.refetch(name, &family, to, values, fetcher)?, left_alone)
        } else {
            let is_piped = replacements.iter().all(|loaded| loaded.source == Source::Piped);
            let left_alone = if is_piped && !drop_missing { LeftAlone::OtherKinds } else { LeftAlone::Nothing };
            (Found { loaded: replacements, missing: Vec::new() }, left_alone)
        };
        let given = kinds_in(&loaded);
        let PinsByOutcome { untouched, replaced, dropped } = PinsByOutcome::of(&pins, &family, &given, left_alone);

        let spelled = |source: &Source| self.relative(source);
        let read: BTreeSet<_> = loaded.iter().map(|it| spelled(&it.source)).filter(|it| *it != Source::Piped).collect();
        let mut lost: Vec<_> = missing.iter().map(|(_, error)| error.to_string()).collect();
        lost.extend(self.kinds_that_left(&family, &pins, &dropped, &read));
        let unknown = take_unknown_kinds(&mut family, &given, &untouched);
        lost.extend(unknown.iter().map(|kind| format!("crds.toml asks for {kind}, which no source defines")));
        if !lost.is_empty() && !drop_missing {
            return Err(Error::Missing(lost));
        }

        let Selection { sources, definitions, .. } = self.select_beside(name, loaded, &family, &given, &untouched)?;
        if definitions.is_empty() && untouched.is_empty() {
            return Err(Error::NothingLeft(name.clone()));
        }
        let mut transaction = Transaction::new(self, losses);
        transaction.guard.changed_sources =
            missing.iter().map(|(source, _)| spelled(source)).chain(read.iter().cloned()).collect();
        let new = transaction.pin(name, definitions, Existing::IsReplaced(&read))?;
        dropped.iter().try_for_each(|pin| transaction.unpin(pin, fetcher))?;
        let kept_sources = self.listings(&untouched);
        family.sources.retain(|source| kept_sources.contains(source));
        transaction.list(name, family, sources.iter().map(spelled).collect());
        Ok(Updated { transaction, old: self.crds(&[replaced, dropped].concat(), fetcher).ok(), new, untouched })
    }

    fn refetch(
        &self,
        name: &FamilyName,
        family: &Family,
        to: Option<&str>,
        values: &ChartValues,
        fetcher: &Fetcher,
    ) -> Result<Found, Error> {
        if family.sources.is_empty() {
            return Err(Error::NothingLeft(name.clone()));
        }
        let listed = family.sources.iter().filter(|source| **source != Source::Piped);
        let mut sources: Vec<_> = listed.map(|source| self.locate(source)).collect();
        values.give_to(&mut sources).map_err(Error::Values)?;
        let found = match to {
            Some(version) => fetcher.load_at(&sources, version, &family.exclude)?,
            None => fetcher.load_all(sources, &family.exclude)?,
        };
        if found.loaded.is_empty() && !family.sources.contains(&Source::Piped) {
            return Err(found.into_error());
        }
        let loaded = found.loaded.into_iter().map(|loaded| self.without_copies(name, loaded)).collect();
        Ok(Found { loaded, ..found })
    }

    /// A line for each of `dropped` that upstream took away. The user took away those that `kinds` or `exclude`
    /// leaves out, and those whose source gave way to an unrelated one or to none.
    fn kinds_that_left(
        &self,
        family: &Family,
        pins: &[&Pin],
        dropped: &[&Pin],
        read: &BTreeSet<Source>,
    ) -> Vec<String> {
        let used = self.listings(pins);
        let new_upstreams: BTreeSet<_> = read.difference(&used).filter_map(Source::upstream).collect();
        let left = dropped.iter().filter(|pin| {
            family.wants(pin.defines.key())
                && !self.is_excluded(pin, family)
                && (self.comes_from(pin, read) || pin.source.upstream().is_some_and(|it| new_upstreams.contains(&it)))
        });
        left.map(|pin| format!("the sources no longer define {}, which is pinned as {}", pin.defines, pin.path))
            .collect()
    }

    /// What `loaded` gives for the family, apart from the kinds of the `untouched` pins.
    fn select_beside(
        &self,
        name: &FamilyName,
        loaded: Vec<Loaded>,
        family: &Family,
        given: &Kinds,
        untouched: &[&Pin],
    ) -> Result<Selection, Error> {
        let taken: BTreeSet<_> = untouched.iter().map(|pin| pin.defines.key()).collect();
        let wanted =
            given.iter().filter(|(group, kind)| family.wants((group, kind)) && !taken.contains(&(&**group, &**kind)));
        self.select(name, loaded, Some(wanted.map(|(group, kind)| format!("{kind}.{group}")).collect()))
    }
}

fn kinds_in(loaded: &[Loaded]) -> Kinds {
    let crds = loaded.iter().flat_map(|loaded| &loaded.files).flat_map(|(_, file)| file.crds());
    crds.map(|crd| (crd.group().to_owned(), crd.kind().to_owned())).collect()
}

/// Removes the names from the family's `kinds` that stand for nothing any more.
fn take_unknown_kinds(family: &mut Family, given: &Kinds, untouched: &[&Pin]) -> Vec<String> {
    let known =
        || given.iter().map(|(group, kind)| (&**group, &**kind)).chain(untouched.iter().map(|pin| pin.defines.key()));
    let is_unknown = |name: &mut String| !known().any(|(group, kind)| names_kind(name, group, kind));
    family.kinds.as_mut().map(|kinds| kinds.extract_if(.., is_unknown).collect()).unwrap_or_default()
}
