use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use crate::folder::read_if_present;
use crate::loss::Guard;
use crate::stage::{self, Change};
use crate::{Error, Folder, Lock, Losses, Manifest, Pin, PinPath, record};

/// Changes to a folder, held in memory until they are committed together.
#[must_use = "nothing is written until it is committed"]
pub struct Transaction<'f> {
    pub(crate) folder: &'f Folder,
    pub(crate) guard: Guard<'f>,
    /// `None` deletes the file.
    files: BTreeMap<PinPath, Option<Vec<u8>>>,
    pub(crate) manifest: Manifest,
    pub(crate) lock: Lock,
    pub(crate) record: Lock,
}

impl<'f> Transaction<'f> {
    pub(crate) fn new(folder: &'f Folder, losses: Losses) -> Self {
        Self {
            folder,
            guard: Guard::new(folder, losses),
            files: BTreeMap::new(),
            manifest: folder.manifest.clone(),
            lock: folder.lock.clone(),
            record: folder.record.clone(),
        }
    }

    pub(crate) fn write(&mut self, pin: &Pin, bytes: Vec<u8>) {
        self.files.insert(pin.path.clone(), Some(bytes));
        self.record.insert(pin.clone());
    }

    pub(crate) fn delete(&mut self, path: &PinPath) {
        self.files.insert(path.clone(), None);
        self.record.remove(path);
    }

    /// The files that it writes.
    pub fn written(&self) -> impl Iterator<Item = &PinPath> {
        self.files.iter().filter(|(_, bytes)| bytes.is_some()).map(|(path, _)| path)
    }

    /// The files that it deletes.
    pub fn deleted(&self) -> impl Iterator<Item = &PinPath> {
        self.files.iter().filter(|(_, bytes)| bytes.is_none()).map(|(path, _)| path)
    }

    /// The manifest as it will be.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The lock as it will be.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// Makes every change, or on an error none.
    pub fn commit(&self) -> Result<(), Error> {
        let root = &self.folder.path;
        fs::create_dir_all(root).map_err(Error::io(root))?;
        // Windows and some network file systems cannot lock a folder. The check for a race still runs.
        let exclusive = fs::File::open(root).ok().filter(lock);
        self.refuse_races()?;
        stage::clear_abandoned(root, exclusive.is_some());

        let mut new_lock = self.lock.clone();
        // `sync` changes neither file, and must not create a lock that is lost.
        if self.lock != self.folder.lock || self.manifest.families() != self.folder.manifest.families() {
            new_lock.has_exclusions = self.manifest.families().values().any(|family| !family.exclude.is_empty());
        }
        let (manifest, lock) = (self.manifest.to_string(), new_lock.to_string());
        let mut changes: Vec<_> = self
            .files
            .iter()
            .map(|(path, bytes)| Change { target: path.under(root), bytes: bytes.as_deref() })
            .collect();
        if manifest != self.folder.manifest.to_string() {
            changes.push(Change { target: self.behind_any_link(Manifest::FILE)?, bytes: Some(manifest.as_bytes()) });
        }
        // The lock goes last: after a crash, the same command finds work left and finishes it.
        if new_lock != self.folder.lock {
            changes.push(Change { target: self.behind_any_link(Lock::FILE)?, bytes: Some(lock.as_bytes()) });
        }
        let result = stage::replace_all(root, &changes);
        for family in BTreeSet::from_iter(self.files.keys().map(PinPath::family)) {
            // This removes a family's folder only if nothing is left in it.
            let _ = fs::remove_dir(root.join(family.as_str()));
        }
        if result.is_ok() && self.record != self.folder.record {
            // The pins are in place. A folder that is read-only, or loses its record, is only treated with more care.
            let _ = record::write(root, &self.record);
        }
        result
    }

    /// A link stays, and the file that it leads to is replaced. That file has been read as ours.
    fn behind_any_link(&self, name: &str) -> Result<PathBuf, Error> {
        let path = self.folder.path.join(name);
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = path.canonicalize().map_err(|_| Error::BrokenLink(path))?;
        target.parent().inspect(|home| stage::clear_abandoned(home, false));
        Ok(target)
    }

    /// Runs after the downloads, since that is when people and other commands have had time to write.
    fn refuse_races(&self) -> Result<(), Error> {
        let root = &self.folder.path;
        for (file, opened) in [(Manifest::FILE, &self.folder.manifest_bytes), (Lock::FILE, &self.folder.lock_bytes)] {
            if read_if_present(&root.join(file))? != *opened {
                return Err(Error::Raced(root.join(file)));
            }
        }
        for path in self.files.keys() {
            let family = root.join(path.family().as_str());
            if family.is_symlink() {
                return Err(Error::Link(family));
            }
            self.guard.refuse_edited(path)?;
        }
        Ok(())
    }
}

/// `File::lock` needs Rust 1.89.
#[cfg(unix)]
fn lock(folder: &fs::File) -> bool {
    rustix::fs::flock(folder, rustix::fs::FlockOperation::LockExclusive).is_ok()
}

#[cfg(not(unix))]
fn lock(_: &fs::File) -> bool {
    false
}
