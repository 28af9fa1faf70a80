use std::collections::BTreeSet;

use crate::{Disagreement, Error, FetchError, Fetcher, FileState, Folder, Losses, PinPath, Source, Transaction};

impl Folder {
    /// Brings the files to the lock. It also tells what it must leave as it is.
    pub fn sync(&self, fetcher: &Fetcher, losses: Losses) -> Result<(Transaction<'_>, Vec<Disagreement>), Error> {
        let mut transaction = Transaction::new(self, losses);
        let (mut wanted, mut left) = (Vec::new(), Vec::new());
        for pin in self.lock.pins() {
            match self.state(pin)? {
                FileState::Intact => transaction.record.insert(pin.clone()),
                FileState::Edited if losses == Losses::Refuse => left.push(self.edited(&pin.path)?),
                FileState::Outdated if pin.source == Source::Piped => {
                    left.push(Disagreement::Refused(Error::NotPipedAgain(pin.path.clone())));
                }
                FileState::Outdated if pin.source.is_incomplete() => {
                    left.push(Disagreement::Refused(Error::fetch(&pin.source, FetchError::Incomplete)));
                }
                _ => match transaction.guard.refuse_overwriting(pin, &BTreeSet::new()) {
                    Ok(()) => wanted.push(pin),
                    Err(refusal) => left.push(Disagreement::Refused(refusal)),
                },
            }
        }
        for (pin, bytes) in wanted.iter().zip(self.contents(&wanted, fetcher)?) {
            transaction.write(pin, bytes);
        }
        for pin in self.orphans() {
            match transaction.guard.refuse_deleting(&pin.path, fetcher) {
                Ok(()) => transaction.delete(&pin.path),
                Err(refusal) => left.push(Disagreement::Refused(refusal)),
            }
        }
        if self.lock_bytes.is_some() {
            // A file that someone puts there later is not the tool's.
            let is_gone = |path: &PinPath| !path.under(&self.path).exists() && self.lock.get(path).is_none();
            transaction.record.retain(|pin| !is_gone(&pin.path));
        }
        left.extend(self.manifest.families().iter().flat_map(|(name, family)| self.not_locked(name, family)));
        Ok((transaction, left))
    }
}
