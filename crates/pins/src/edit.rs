//! The changes that can be made to a folder, each worked out in memory.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use crate::folder::read_if_present;
use crate::{
    Definition, Digest, Error, Family, FamilyName, Fetcher, FileState, Folder, Invalid, Pin, PinPath, PinnedKind,
    Source, Transaction,
};

/// What becomes of a file whose contents the lock does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalEdits {
    /// It is never overwritten or deleted.
    Keep,
    /// It is treated like any other.
    Discard,
}

impl Folder {
    /// Restores the missing files, and the edited ones if those are to be discarded.
    pub fn sync(&self, fetcher: &Fetcher, edits: LocalEdits) -> Result<Transaction<'_>, Error> {
        let mut wanted = Vec::new();
        for pin in self.lock.pins() {
            match (self.state(pin)?, edits) {
                (FileState::Intact, _) | (FileState::Edited, LocalEdits::Keep) => {}
                _ => wanted.push(pin),
            }
        }
        let mut transaction = Transaction::new(self, edits);
        for (pin, bytes) in wanted.iter().zip(self.contents(&wanted, fetcher)?) {
            transaction.files.push((pin.path.clone(), Some(bytes)));
        }
        Ok(transaction)
    }

    /// Pins more CRDs in a new or existing family. It never changes an existing pin.
    pub fn add(
        &self,
        name: &FamilyName,
        license: Option<String>,
        definitions: Vec<Definition>,
        edits: LocalEdits,
    ) -> Result<Transaction<'_>, Error> {
        let mut family = self.manifest.families().get(name).cloned().unwrap_or_default();
        family.license = license.or(family.license);
        let kept = self.lock.family(name).into_iter().cloned().collect();
        self.pin(name, family, kept, definitions, edits)
    }

    /// Makes `definitions` the whole of a family.
    pub fn replace(
        &self,
        name: &FamilyName,
        definitions: Vec<Definition>,
        edits: LocalEdits,
    ) -> Result<Transaction<'_>, Error> {
        let license = self.manifest.families().get(name).and_then(|family| family.license.clone());
        self.pin(name, Family { license, sources: Vec::new() }, Vec::new(), definitions, edits)
    }

    /// Drops a family and its files.
    pub fn remove(&self, name: &FamilyName, edits: LocalEdits) -> Transaction<'_> {
        let mut transaction = Transaction::new(self, edits);
        transaction.manifest.remove(name);
        transaction.set_pins(name, Vec::new());
        transaction
    }

    fn pin(
        &self,
        name: &FamilyName,
        mut family: Family,
        kept: Vec<Pin>,
        definitions: Vec<Definition>,
        edits: LocalEdits,
    ) -> Result<Transaction<'_>, Error> {
        let mut transaction = Transaction::new(self, edits);
        let before: BTreeMap<_, _> = self.lock.family(name).into_iter().map(|pin| (pin.defines.key(), pin)).collect();
        let mut pins: BTreeMap<_, _> = kept.into_iter().map(|pin| (pin.defines.to_string(), pin)).collect();
        let mut listed: BTreeSet<_> = family.sources.iter().cloned().collect();
        let mut namesakes = BTreeMap::<_, BTreeSet<_>>::new();
        for Definition { crd, .. } in &definitions {
            namesakes.entry(crd.kind().to_ascii_lowercase()).or_default().insert(crd.group().to_owned());
        }
        let mut files = BTreeMap::new();
        for Definition { crd, source, bytes } in definitions {
            let source = self.relative(&source)?;
            let defines = PinnedKind::of(&crd).map_err(|cause| Error::unfit(&source, cause))?;
            let pin = match pins.entry(defines.to_string()) {
                Entry::Occupied(pinned) => confirmed(pinned.into_mut(), &source, &bytes)?,
                Entry::Vacant(vacancy) => {
                    let old = before.get(&defines.key());
                    let has_namesake = namesakes[&crd.kind().to_ascii_lowercase()].len() > 1;
                    // Macro calls name these paths, so a kind that is already pinned keeps its own.
                    let path = match old {
                        Some(old) => old.path.clone(),
                        None => self.new_path(name, &defines, has_namesake).map_err(|e| Error::unfit(&source, e))?,
                    };
                    // A source that git checked out with other line ends keeps the digest that it has.
                    let same = old.map(|old| &old.sha256).filter(|digest| digest.matches(&bytes));
                    let sha256 = same.cloned().unwrap_or_else(|| Digest::of(&bytes));
                    vacancy.insert(Pin { path, source, sha256, defines })
                }
            };
            if listed.insert(pin.source.clone()) {
                family.sources.push(pin.source.clone());
            }
            if !read_if_present(&pin.path.under(&self.path))?.is_some_and(|present| pin.sha256.matches(&present)) {
                files.insert(pin.path.clone(), Some(bytes));
            }
        }
        let mut paths = BTreeSet::new();
        if let Some(pin) = pins.values().find(|pin| !paths.insert(&pin.path)) {
            return Err(Error::unfit(&pin.source, format!("two of its kinds would be pinned as {}", pin.path)));
        }
        transaction.files.extend(files);
        transaction.manifest.set(name, family);
        transaction.set_pins(name, pins.into_values().collect());
        Ok(transaction)
    }

    /// `KIND.yaml`, or `KIND.GROUP.yaml` where groups share a kind.
    fn new_path(&self, name: &FamilyName, defines: &PinnedKind, has_namesake: bool) -> Result<PinPath, Invalid> {
        let path = |stem: &str| PinPath::new(name.clone(), &stem.to_ascii_lowercase());
        let short = path(defines.kind())?;
        if has_namesake || self.lock.get(&short).is_some() { path(&defines.to_string()) } else { Ok(short) }
    }
}

/// The pin, if it is what `source` gives now.
fn confirmed<'p>(pin: &'p Pin, source: &Source, bytes: &[u8]) -> Result<&'p Pin, Error> {
    if pin.source != *source {
        return Err(Error::DefinedTwice {
            family: pin.path.family().clone(),
            kind: pin.defines.to_string(),
            origins: Box::new([pin.source.clone(), source.clone()]),
        });
    }
    if !pin.sha256.matches(bytes) {
        return Err(Error::AlreadyPinned(pin.path.clone()));
    }
    Ok(pin)
}
