use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::folder::read_if_present;
use crate::{Error, FamilyName, Folder, LocalEdits, Lock, Manifest, Pin, PinPath, Source};

/// Changes to a folder, held in memory until they are committed together.
#[must_use = "nothing is written until it is committed"]
pub struct Transaction<'f> {
    folder: &'f Folder,
    edits: LocalEdits,
    /// `None` deletes the file.
    pub(crate) files: Vec<(PinPath, Option<Vec<u8>>)>,
    pub(crate) manifest: Manifest,
    lock: Lock,
}

impl<'f> Transaction<'f> {
    pub(crate) fn new(folder: &'f Folder, edits: LocalEdits) -> Self {
        Self { folder, edits, files: Vec::new(), manifest: folder.manifest.clone(), lock: folder.lock.clone() }
    }

    /// Makes `pins` the family's, and deletes the files of its other pins.
    pub(crate) fn set_pins(&mut self, name: &FamilyName, pins: Vec<Pin>) {
        self.lock.set_family(name, pins);
        let dropped = self.folder.lock.pins().filter(|pin| self.lock.get(&pin.path).is_none());
        // A file that was pinned where it lay is the user's own, and may be the only copy.
        let copies = dropped.filter(|pin| pin.source != Source::File(pin.path.under(Path::new(""))));
        self.files.extend(copies.map(|pin| (pin.path.clone(), None)));
    }

    /// The files that it writes.
    pub fn written(&self) -> impl Iterator<Item = &PinPath> {
        self.files.iter().filter(|(_, bytes)| bytes.is_some()).map(|(path, _)| path)
    }

    /// The files that it deletes.
    pub fn deleted(&self) -> impl Iterator<Item = &PinPath> {
        self.files.iter().filter(|(_, bytes)| bytes.is_none()).map(|(path, _)| path)
    }

    /// Makes every change, or on an error none.
    pub fn commit(&self) -> Result<(), Error> {
        let root = &self.folder.path;
        fs::create_dir_all(root).map_err(Error::io(root))?;
        #[cfg(unix)]
        let _exclusive = {
            let folder = fs::File::open(root).map_err(Error::io(root))?;
            // Some network file systems cannot lock a folder. The check for a race still runs.
            folder.lock().ok().map(|()| folder)
        };
        self.refuse_losses()?;

        let (manifest, lock) = (self.manifest.to_string(), self.lock.to_string());
        let mut changes: Vec<_> = self.files.iter().map(|(path, bytes)| (path.under(root), bytes.as_deref())).collect();
        if manifest != self.folder.manifest.to_string() {
            changes.push((root.join(Manifest::FILE), Some(manifest.as_bytes())));
        }
        // The lock goes last: after a crash, the same command finds work left and finishes it.
        if self.lock != self.folder.lock {
            changes.push((root.join(Lock::FILE), Some(lock.as_bytes())));
        }
        let result = if changes.is_empty() { Ok(()) } else { replace_all(root, &changes) };
        for (path, _) in &self.files {
            // This removes a family's folder only if nothing is left in it.
            let _ = fs::remove_dir(root.join(path.family().as_str()));
        }
        result
    }

    /// Runs after the downloads, since that is when people and other commands have had time to write.
    fn refuse_losses(&self) -> Result<(), Error> {
        let root = &self.folder.path;
        for (file, opened) in [(Manifest::FILE, &self.folder.manifest_bytes), (Lock::FILE, &self.folder.lock_bytes)] {
            if read_if_present(&root.join(file))? != *opened {
                return Err(Error::Raced(root.join(file)));
            }
        }
        for (path, _) in &self.files {
            let family = root.join(path.family().as_str());
            if family.is_symlink() {
                return Err(Error::Link(family));
            }
            if let Some(present) = read_if_present(&path.under(root))?
                && self.edits == LocalEdits::Keep
                && !self.folder.lock.get(path).is_some_and(|pin| pin.sha256.matches(&present))
            {
                return Err(Error::Edited(path.clone()));
            }
        }
        Ok(())
    }
}

/// Writes everything beside its place first, so that only renames remain, and those can be undone.
fn replace_all(root: &Path, changes: &[(PathBuf, Option<&[u8]>)]) -> Result<(), Error> {
    let stage = tempfile::Builder::new().prefix(".stage").tempdir_in(root).map_err(Error::io(root))?;
    let staged = |index: usize, side: &str| stage.path().join(format!("{index}.{side}"));
    for (index, (target, bytes)) in changes.iter().enumerate() {
        prepare(target, *bytes, &staged(index, "old"), &staged(index, "new")).map_err(Error::io(target))?;
    }
    for (index, (target, _)) in changes.iter().enumerate() {
        if let Err(error) = put(&staged(index, "new"), target) {
            for (index, (target, _)) in changes[..index].iter().enumerate() {
                // The first error is the one to report.
                let _ = put(&staged(index, "old"), target);
            }
            return Err(Error::io(target)(error));
        }
    }
    Ok(())
}

fn prepare(target: &Path, bytes: Option<&[u8]>, old: &Path, new: &Path) -> io::Result<()> {
    if target.exists() {
        fs::copy(target, old)?;
    }
    let Some(bytes) = bytes else { return Ok(()) };
    let mut file = fs::File::create(new)?;
    io::Write::write_all(&mut file, bytes)?;
    file.sync_all()
}

/// Makes `target` what `staged` is: a file, or absent.
fn put(staged: &Path, target: &Path) -> io::Result<()> {
    if staged.exists() {
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(staged, target)
    } else if target.exists() {
        fs::remove_file(target)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_fails_undoes_those_before_it() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        let files = ["changed", "deleted", "not-a-folder"];
        files.iter().for_each(|name| fs::write(at(name), name).unwrap());
        let new = Some(&b"new"[..]);
        let changes = [(at("changed"), new), (at("deleted"), None), (at("added"), new), (at("not-a-folder/file"), new)];

        assert!(replace_all(root.path(), &changes).unwrap_err().to_string().contains("not-a-folder"));
        assert_eq!(files.map(|name| fs::read_to_string(at(name)).unwrap()), files);
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), files.len());
    }
}
