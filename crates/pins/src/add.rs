//! Adding and removing pins, each worked out in memory.

use std::collections::{BTreeMap, BTreeSet};

use crds_schema::Crd;

use crate::{
    Definition, Digest, Error, Family, FamilyName, Fetcher, Folder, Glob, Invalid, Loaded, Losses, Pin, PinPath,
    PinnedKind, Selection, Source, Transaction,
};

impl Folder {
    /// What `loaded` gives for a family: `kinds`, each as `KIND` or `KIND.GROUP`, or else all.
    pub fn select(
        &self,
        name: &FamilyName,
        loaded: Vec<Loaded>,
        kinds: Option<Vec<String>>,
    ) -> Result<Selection, Error> {
        Selection::of(loaded.into_iter().map(|loaded| self.without_copies(name, loaded)).collect(), kinds)
    }

    /// Pins more CRDs in a new or existing family. It never changes an existing pin. The family remembers
    /// `exclude`, with which `selection` was loaded.
    pub fn add(
        &self,
        name: &FamilyName,
        license: Option<String>,
        exclude: Vec<Glob>,
        selection: Selection,
        losses: Losses,
    ) -> Result<Transaction<'_>, Error> {
        let Selection { sources, kinds, definitions } = selection;
        let sources: Vec<_> = sources.iter().map(|source| self.relative(source)).collect();
        let mut family = self.manifest.families().get(name).cloned().unwrap_or_default();
        let mut transaction = Transaction::new(self, losses);
        transaction.pin(name, definitions, Existing::Stays)?;

        // A pin that was given again may now have a more exact source than the one that was listed for it.
        let [before, after] = [&self.lock, &transaction.lock].map(|lock| self.listings(&lock.family(name)));
        family.sources.retain(|source| after.contains(source) || !before.contains(source));
        let added: BTreeSet<_> = sources.iter().collect();
        let takes_all =
            kinds.is_none() && (family.kinds.is_none() || family.sources.iter().all(|it| added.contains(it)));
        family.kinds = (!takes_all).then(|| family.kinds.into_iter().chain(kinds).flatten().collect());
        family.want_all_of(&transaction.lock.family(name));
        family.license = license.or(family.license);
        for glob in exclude {
            family.exclude.extend((!family.exclude.contains(&glob)).then_some(glob));
        }
        transaction.list(name, family, sources);
        Ok(transaction)
    }

    /// Drops a family and its files.
    pub fn remove(&self, name: &FamilyName, fetcher: &Fetcher, losses: Losses) -> Result<Transaction<'_>, Error> {
        let mut transaction = Transaction::new(self, losses);
        transaction.manifest.remove(name);
        self.lock.family(name).into_iter().try_for_each(|pin| transaction.unpin(pin, fetcher))?;
        Ok(transaction)
    }
}

/// What becomes of the pin of a kind that comes again.
#[derive(Clone, Copy)]
pub(crate) enum Existing<'a> {
    /// It must be what the source gives now.
    Stays,
    /// It is replaced. These sources, spelled as in the manifest, have given their new contents.
    IsReplaced(&'a BTreeSet<Source>),
}

impl Transaction<'_> {
    /// Gives each definition a pin and a file, and hands back the CRDs.
    pub(crate) fn pin(
        &mut self,
        name: &FamilyName,
        definitions: Vec<Definition>,
        existing: Existing,
    ) -> Result<Vec<Crd>, Error> {
        let folder = self.folder;
        let before: BTreeMap<_, _> = folder.lock.family(name).into_iter().map(|pin| (pin.defines.key(), pin)).collect();
        let mut namesakes = BTreeMap::<_, usize>::new();
        definitions.iter().for_each(|it| *namesakes.entry(it.crd.kind().to_ascii_lowercase()).or_default() += 1);
        let mut crds = Vec::new();
        for Definition { crd, source, bytes } in definitions {
            let source = folder.relative(&source);
            let defines = PinnedKind::of(&crd).map_err(|cause| Error::unfit(&source, cause))?;
            let old = before.get(&defines.key()).copied();
            if let (Some(old), Existing::Stays) = (old, existing) {
                confirm(old, &source, &bytes)?;
            }
            // Macro calls name these paths, so a kind that is already pinned keeps its own.
            let path = match old {
                Some(old) => old.path.clone(),
                None => (self.new_path(name, &defines, namesakes[&crd.kind().to_ascii_lowercase()] > 1))
                    .map_err(|cause| Error::unfit(&source, cause))?,
            };
            // A source that git checked out with other line ends keeps the digest that it has.
            let same = old.map(|old| &old.sha256).filter(|digest| digest.matches(&bytes));
            let pin = Pin { path, source, sha256: same.cloned().unwrap_or_else(|| Digest::of(&bytes)), defines };
            if folder.read(&pin.path)?.is_some_and(|present| pin.sha256.matches(&present)) {
                self.record.insert(pin.clone());
            } else {
                let read = if let Existing::IsReplaced(read) = existing { read } else { &BTreeSet::new() };
                self.guard.refuse_overwriting(&pin, read)?;
                self.write(&pin, bytes);
            }
            self.lock.insert(pin);
            crds.push(crd);
        }
        Ok(crds)
    }

    /// Drops a pin and its file, unless that is the user's own.
    pub(crate) fn unpin(&mut self, pin: &Pin, fetcher: &Fetcher) -> Result<(), Error> {
        self.lock.remove(&pin.path);
        self.record.remove(&pin.path);
        if !self.folder.is_its_own_source(pin) {
            self.guard.refuse_deleting(&pin.path, fetcher)?;
            self.delete(&pin.path);
        }
        Ok(())
    }

    /// Puts `family` in the manifest, with those of `more` as further sources that give a pin, or might for other `kinds`.
    pub(crate) fn list(&mut self, name: &FamilyName, mut family: Family, more: Vec<Source>) {
        let used = self.folder.listings(&self.lock.family(name));
        let listed: BTreeSet<_> = family.sources.iter().cloned().collect();
        for source in more.into_iter().filter(|source| !listed.contains(source)) {
            let is_of_use = used.contains(&source) || family.kinds.is_some() && source != Source::Piped;
            if is_of_use && !family.sources.iter().any(|other| other.is_same_request(&source)) {
                family.sources.push(source);
            }
        }
        self.manifest.set(name, family);
    }

    /// `KIND.yaml`, or `KIND.GROUP.yaml` where groups share a kind.
    fn new_path(&self, name: &FamilyName, defines: &PinnedKind, has_namesake: bool) -> Result<PinPath, Invalid> {
        for stem in [defines.kind(), &defines.to_string()].into_iter().skip(has_namesake.into()) {
            let path = PinPath::new(name.clone(), &stem.to_ascii_lowercase())?;
            if self.lock.get(&path).is_none() {
                return Ok(path);
            }
        }
        Err(Invalid::new(format!("{defines} differs from another kind in case only, so the two would share a file")))
    }
}

/// Fails unless the pin is what `source` gives now.
fn confirm(pin: &Pin, source: &Source, bytes: &[u8]) -> Result<(), Error> {
    if !source.is_stored_as(&pin.source) {
        return Err(Error::DefinedTwice {
            family: pin.path.family().clone(),
            kind: pin.defines.to_string(),
            origins: Box::new([pin.source.clone(), source.clone()]),
        });
    }
    if !pin.sha256.matches(bytes) {
        return Err(Error::AlreadyPinned(pin.path.clone()));
    }
    Ok(())
}
