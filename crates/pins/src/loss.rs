//! The one guard against losing a file.

use std::collections::BTreeSet;

use crate::verifier::Verifier;
use crate::{Error, Fetcher, Folder, Pin, PinPath, Source};

const GONE: &str = "its source no longer has it";

/// Whether a file may be overwritten or deleted when it has local edits, or cannot be fetched again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Losses {
    /// It never is.
    Refuse,
    /// It is treated like any other.
    Allow,
}

pub(crate) struct Guard<'f> {
    folder: &'f Folder,
    losses: Losses,
    /// The listed sources that this command has read or looked for, which so cannot give what it replaces.
    pub changed_sources: BTreeSet<Source>,
    verifier: Verifier,
    unreachable_sources: BTreeSet<Source>,
}

impl<'f> Guard<'f> {
    pub fn new(folder: &'f Folder, losses: Losses) -> Self {
        let (changed_sources, unreachable_sources) = Default::default();
        Self { folder, losses, changed_sources, verifier: Verifier::default(), unreachable_sources }
    }

    /// Fails if writing `new` would lose the file that is there. What a source gives now may replace what it
    /// gave before, which is what updates are for, and so may whatever one of the sources in `read` gives.
    pub fn refuse_overwriting(&mut self, new: &Pin, read: &BTreeSet<Source>) -> Result<(), Error> {
        let Some(old) = self.refuse_edited(&new.path)? else { return Ok(()) };
        let is_superseded = if old.source.has_credentials() {
            // Two such sources cannot be compared, but whoever gives the whole URL again means an update.
            new.source.has_credentials() && new.source.upstream() == old.source.upstream()
        } else {
            new.source.is_stored_as(&old.source) || self.folder.comes_from(old, read)
        };
        if is_superseded && !self.folder.is_its_own_source(old) { Ok(()) } else { self.refuse_only_copy(old) }
    }

    /// Fails if the file at `path` could not be brought back. Nothing takes its place, so its server is asked too.
    pub fn refuse_deleting(&mut self, path: &PinPath, fetcher: &Fetcher) -> Result<(), Error> {
        let Some(pin) = self.refuse_edited(path)? else { return Ok(()) };
        self.refuse_only_copy(pin)?;
        let source = self.folder.locate(&pin.source);
        // A repository keeps its history.
        if source.is_local() || matches!(source, Source::GitHub(_)) || self.unreachable_sources.contains(&source) {
            return Ok(());
        }
        match self.verifier.fetch(fetcher, pin, &source) {
            Ok(_) => Ok(()),
            Err(Error::Fetch { cause, .. }) if cause.is_inconclusive() && source.value_files().is_empty() => {
                self.unreachable_sources.insert(source);
                Ok(())
            }
            Err(_) if source.value_files().is_empty() => Err(only_copy(pin, GONE)),
            Err(_) => Err(only_copy(pin, "helm does not render it with the values that there are now")),
        }
    }

    /// As far as this machine alone can tell.
    fn refuse_only_copy(&mut self, pin: &Pin) -> Result<(), Error> {
        let family = self.folder.manifest.families().get(pin.path.family());
        let was_looked_for = !family.is_some_and(|family| self.folder.is_excluded(pin, family));
        let reason = match self.folder.locate(&pin.source) {
            _ if self.folder.is_its_own_source(pin) => "it is its own source",
            source if source.has_credentials() => "a part of its URL was not stored",
            _ if was_looked_for && self.folder.comes_from(pin, &self.changed_sources) => GONE,
            Source::Piped => "it was piped in",
            source if !source.value_files().iter().all(|file| file.is_file()) => "a file of its chart's values is gone",
            source if source.is_local() && self.verifier.fetch(&Fetcher::local(), pin, &source).is_err() => GONE,
            _ => return Ok(()),
        };
        Err(only_copy(pin, reason))
    }

    /// The pin of the file at `path`, if there is a file to protect.
    pub fn refuse_edited(&self, path: &PinPath) -> Result<Option<&'f Pin>, Error> {
        let Some(present) = self.folder.read(path)?.filter(|_| self.losses == Losses::Refuse) else { return Ok(None) };
        let pin = self.folder.pin_of(path, &present).filter(|_| !path.under(&self.folder.path).is_symlink());
        pin.map(Some).ok_or_else(|| Error::Edited(path.clone()))
    }
}

fn only_copy(pin: &Pin, reason: &'static str) -> Error {
    Error::OnlyCopy { path: pin.path.clone(), reason }
}
