//! Where the files, the lock, the manifest and the local sources disagree.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crds_schema::names_kind;

use crate::{Definition, Error, Family, FamilyName, Fetcher, FileState, Folder, Pin, PinPath, Source};

/// One way in which the files, the lock and the sources disagree.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant is")]
pub enum Disagreement {
    #[error("{0} is missing; `cargo crds sync` fetches it")]
    Missing(PinPath),
    #[error("{0} is from an earlier lock; `cargo crds sync` replaces it")]
    Outdated(PinPath),
    #[error("{0} is no longer pinned; `cargo crds sync` deletes it")]
    Orphan(PinPath),
    #[error("{0} has local edits; `cargo crds sync --force` discards them")]
    Edited(PinPath),
    #[error("{0} is a Git LFS pointer; `git lfs pull` fetches the file")]
    LfsPointer(PinPath),
    #[error("{} is not in the lock; move it out of the family's folder, and pin it with `cargo crds add`", .0.display())]
    Stray(PathBuf),
    #[error("crds.toml lists {1}, which the lock lacks; run `cargo crds update {0}`")]
    NotLocked(FamilyName, String),
    #[error("{0} comes from {1}, which crds.toml does not list; run `cargo crds update {family}`, or `remove {family}`", family = .0.family())]
    NotListed(PinPath, Source),
    #[error("{0} is not among the `kinds` in crds.toml; run `cargo crds update {family}`", family = .0.family())]
    NotWanted(PinPath),
    #[error("{0} comes from a file that `exclude` in crds.toml leaves out; run `cargo crds update {family}`", family = .0.family())]
    Excluded(PinPath),
    #[error("{0} is no longer what {1} holds; run `cargo crds update {family}`", family = .0.family())]
    SourceChanged(PinPath, Source),
    #[error("{2} defines {1}, which is not pinned; run `cargo crds update {0}`")]
    NewKind(FamilyName, String, Source),
    /// A local source that cannot be read, or a file that `sync` could not bring to the lock.
    #[error("{0}")]
    Refused(Error),
}

impl Folder {
    /// Everything that disagrees. It reads local files only, and renders no chart.
    pub fn check(&self) -> Result<Vec<Disagreement>, Error> {
        let mut found = self.differences_of_files()?;
        found.extend(self.orphans().map(|pin| Disagreement::Orphan(pin.path.clone())));
        let unlisted = self.lock.pins().filter(|pin| !self.manifest.families().contains_key(pin.path.family()));
        found.extend(unlisted.map(|pin| Disagreement::NotListed(pin.path.clone(), pin.source.clone())));
        for (name, family) in self.manifest.families() {
            let (pins, listed) = (self.lock.family(name), family.sources.iter().cloned().collect());
            for pin in &pins {
                if !self.comes_from(pin, &listed) {
                    found.push(Disagreement::NotListed(pin.path.clone(), pin.source.clone()));
                } else if !family.wants(pin.defines.key()) {
                    found.push(Disagreement::NotWanted(pin.path.clone()));
                } else if self.is_excluded(pin, family) {
                    found.push(Disagreement::Excluded(pin.path.clone()));
                }
            }
            found.extend(self.not_locked(name, family));
            found.extend(self.changes_of_local_sources(name, family, &pins));
            found.extend(self.strays(name, &pins)?.into_iter().map(Disagreement::Stray));
        }
        Ok(found)
    }

    /// The part of that which leaves the folder without a definition that it should have. It parses no CRD.
    pub fn absences(&self) -> Result<Vec<Disagreement>, Error> {
        let mut found = self.differences_of_files()?;
        found.retain(|it| !matches!(it, Disagreement::Edited(_)));
        found.extend(self.manifest.families().iter().flat_map(|(name, family)| self.not_locked(name, family)));
        Ok(found)
    }

    fn differences_of_files(&self) -> Result<Vec<Disagreement>, Error> {
        let mut found = Vec::new();
        for pin in self.lock.pins() {
            match self.state(pin)? {
                FileState::Intact => {}
                FileState::Missing => found.push(Disagreement::Missing(pin.path.clone())),
                FileState::Outdated => found.push(Disagreement::Outdated(pin.path.clone())),
                FileState::Edited => found.push(self.edited(&pin.path)?),
            }
        }
        Ok(found)
    }

    pub(crate) fn edited(&self, path: &PinPath) -> Result<Disagreement, Error> {
        let is_pointer = self.read(path)?.is_some_and(|bytes| crds_yaml::is_lfs_pointer(&bytes));
        Ok(if is_pointer { Disagreement::LfsPointer(path.clone()) } else { Disagreement::Edited(path.clone()) })
    }

    /// The earlier pins that the lock has dropped, and whose copies are still there.
    pub(crate) fn orphans(&self) -> impl Iterator<Item = &Pin> {
        // A lock that is lost says nothing about what is pinned.
        let dropped = self.record.pins().filter(|pin| self.lock_bytes.is_some() && self.lock.get(&pin.path).is_none());
        dropped.filter(|pin| pin.path.under(&self.path).exists() && !self.is_its_own_source(pin))
    }

    /// What the manifest asks for and no pin answers. With `kinds`, a source may rightly give no pin.
    pub(crate) fn not_locked(&self, name: &FamilyName, family: &Family) -> Vec<Disagreement> {
        let pins = self.lock.family(name);
        let unanswered: Vec<_> = match &family.kinds {
            Some(kinds) => {
                let is_pinned = |kind| pins.iter().any(|pin| names_kind(kind, pin.defines.group(), pin.defines.kind()));
                kinds.iter().filter(|kind| !is_pinned(kind)).cloned().collect()
            }
            None => {
                let used = self.listings(&pins);
                let is_used = |source| used.contains(&self.relative(&self.locate(source)));
                family.sources.iter().filter(|source| !is_used(source)).map(Source::to_string).collect()
            }
        };
        unanswered.into_iter().map(|what| Disagreement::NotLocked(name.clone(), what)).collect()
    }

    /// A source that is gone is no problem, since the pin may be all that this checkout has.
    fn changes_of_local_sources(&self, name: &FamilyName, family: &Family, pins: &[&Pin]) -> Vec<Disagreement> {
        let (mut found, mut read, mut confirmed, mut new) =
            (Vec::new(), BTreeSet::new(), BTreeSet::new(), BTreeMap::new());
        let by_kind: BTreeMap<_, _> = pins.iter().map(|pin| (pin.defines.key(), *pin)).collect();
        for listed in &family.sources {
            let source = self.locate(listed);
            if !matches!(&source, Source::File(path) if path.is_file() || path.is_dir()) {
                continue;
            }
            let definitions = Fetcher::local()
                .load(&source, &family.exclude)
                .and_then(|loaded| self.without_copies(name, loaded).into_definitions().collect::<Result<Vec<_>, _>>());
            let Ok(definitions) = definitions.map_err(|error| found.push(Disagreement::Refused(error))) else {
                continue;
            };
            read.insert(listed.clone());
            for Definition { crd, source, bytes } in definitions {
                let (key, source) = ((crd.group(), crd.kind()), self.relative(&source));
                match by_kind.get(&key) {
                    Some(pin) if pin.source == source && pin.sha256.matches(&bytes) => _ = confirmed.insert(&pin.path),
                    None if family.wants(key) => _ = new.insert(crd.kind().to_owned(), source),
                    _ => {}
                }
            }
        }
        let changed = pins.iter().filter(|pin| !confirmed.contains(&pin.path) && self.comes_from(pin, &read));
        let changed = changed.filter(|pin| !self.is_excluded(pin, family));
        found.extend(changed.map(|pin| Disagreement::SourceChanged(pin.path.clone(), pin.source.clone())));
        found.extend(new.into_iter().map(|(kind, source)| Disagreement::NewKind(name.clone(), kind, source)));
        found
    }

    /// The files that a macro call on the family's folder would read besides the pinned ones.
    fn strays(&self, name: &FamilyName, pins: &[&Pin]) -> Result<Vec<PathBuf>, Error> {
        let folder = self.path.join(name.as_str());
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        let mut files = crds_schema::crd_files(&folder).map_err(Error::io(&folder))?;
        let known: BTreeSet<_> =
            pins.iter().copied().chain(self.orphans()).map(|pin| pin.path.under(&self.path)).collect();
        files.retain(|file| !known.contains(file));
        Ok(files)
    }
}
