//! The changes that can be made to a folder, each worked out in memory.

use crate::folder::read_if_present;
use crate::{
    Definition, Digest, Error, Family, FamilyName, Fetcher, FileState, Folder, Identity, Pin, PinPath, Source,
    Transaction,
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
        for (pin, definition) in wanted.iter().zip(self.contents(&wanted, fetcher)?) {
            transaction.files.push((pin.path.clone(), Some(definition.bytes)));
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
        mut pins: Vec<Pin>,
        definitions: Vec<Definition>,
        edits: LocalEdits,
    ) -> Result<Transaction<'_>, Error> {
        let mut transaction = Transaction::new(self, edits);
        let identities: Vec<_> = definitions.iter().map(|definition| definition.identity.clone()).collect();
        for Definition { identity, source, bytes } in definitions {
            let source = self.relative(&source)?;
            let index = pins.iter().position(|pin| pin.identity.is_same_kind(&identity));
            let pin = match index {
                Some(index) => confirmed(&pins[index], &source, &bytes)?.clone(),
                None => {
                    let path = self.path_for(name, &identity, &identities, &source)?;
                    let pin = Pin { path, source, sha256: self.digest_for(name, &bytes), identity };
                    pins.push(pin.clone());
                    pin
                }
            };
            if !family.sources.contains(&pin.source) {
                family.sources.push(pin.source);
            }
            if !read_if_present(&pin.path.under(&self.path))?.is_some_and(|present| pin.sha256.matches(&present))
                && transaction.files.iter().all(|(path, _)| *path != pin.path)
            {
                transaction.files.push((pin.path, Some(bytes)));
            }
        }
        transaction.manifest.set(name, family);
        transaction.set_pins(name, pins);
        Ok(transaction)
    }

    /// A source that git checked out with other line ends keeps the digest that it has.
    fn digest_for(&self, name: &FamilyName, bytes: &[u8]) -> Digest {
        let forms = Digest::of_each_line_end(bytes).collect::<Vec<_>>();
        let pinned = self.lock.family(name).into_iter().find(|pin| forms.contains(&pin.sha256));
        pinned.map_or(&forms[0], |pin| &pin.sha256).clone()
    }

    /// `KIND.yaml`, or `KIND.GROUP.yaml` where groups share a kind. Macro calls name these paths,
    /// so a kind that is already pinned keeps its own.
    fn path_for(
        &self,
        name: &FamilyName,
        identity: &Identity,
        incoming: &[Identity],
        source: &Source,
    ) -> Result<PinPath, Error> {
        let pinned = self.lock.family(name);
        if let Some(pin) = pinned.iter().find(|pin| pin.identity.is_same_kind(identity)) {
            return Ok(pin.path.clone());
        }
        let path = |stem: &str| {
            PinPath::new(name.clone(), &stem.to_ascii_lowercase()).map_err(|cause| Error::unfit(source, cause))
        };
        let short = path(identity.kind())?;
        let has_namesake = incoming
            .iter()
            .any(|other| other.kind().eq_ignore_ascii_case(identity.kind()) && !other.is_same_kind(identity));
        if has_namesake || self.lock.get(&short).is_some() { path(&identity.to_string()) } else { Ok(short) }
    }
}

/// The pin, if it is what `source` gives now.
fn confirmed<'p>(pin: &'p Pin, source: &Source, bytes: &[u8]) -> Result<&'p Pin, Error> {
    if pin.source != *source {
        return Err(Error::DefinedTwice {
            family: pin.path.family().clone(),
            kind: pin.identity.to_string(),
            origins: Box::new([pin.source.clone(), source.clone()]),
        });
    }
    if !pin.sha256.matches(bytes) {
        return Err(Error::AlreadyPinned(pin.path.clone()));
    }
    Ok(pin)
}
