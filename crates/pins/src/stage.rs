//! Replaces several files at once, or none of them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crate::Error;

const PREFIX: &str = ".stage";

/// No command that is still running has had its stage for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A file to write, or with no bytes to delete.
pub(crate) struct Change<'a> {
    pub target: PathBuf,
    pub bytes: Option<&'a [u8]>,
}

/// Writes everything beside its place first, so that only renames remain, and those can be undone.
pub(crate) fn replace_all(root: &Path, changes: &[Change]) -> Result<(), Error> {
    let (mut stages, mut staged) = (BTreeMap::new(), Vec::new());
    for (index, change) in changes.iter().enumerate() {
        // A rename cannot leave its file system, and a link may have led to another.
        let home = change.target.parent().filter(|_| !change.target.starts_with(root)).unwrap_or(root);
        let stage = match stages.entry(home) {
            Entry::Occupied(stage) => stage.into_mut(),
            Entry::Vacant(vacancy) => {
                vacancy.insert(tempfile::Builder::new().prefix(PREFIX).tempdir_in(home).map_err(Error::io(home))?)
            }
        };
        let [old, new] = ["old", "new"].map(|side| stage.path().join(format!("{index}.{side}")));
        prepare(change, &old, &new).map_err(Error::io(&change.target))?;
        staged.push((&change.target, old, new));
    }
    for (index, (target, _, new)) in staged.iter().enumerate() {
        if let Err(error) = put(new, target) {
            for (target, old, _) in &staged[..index] {
                // The first error is the one to report.
                let _ = put(old, target);
            }
            return Err(Error::io(target)(error));
        }
    }
    Ok(())
}

fn prepare(change: &Change, old: &Path, new: &Path) -> io::Result<()> {
    let before = change.target.metadata().ok();
    if before.is_some() {
        fs::copy(&change.target, old)?;
    }
    let Some(bytes) = change.bytes else { return Ok(()) };
    let mut file = fs::File::create(new)?;
    before.map_or(Ok(()), |before| file.set_permissions(before.permissions()))?;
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

/// Removes the stages that killed commands left in `folder`. One that stays does no harm.
pub(crate) fn clear_abandoned(folder: &Path, no_other_command_runs: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_stage) {
        let age = entry.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
        if no_other_command_runs || age > Some(ABANDONED_AFTER) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// By what it holds too, since a user's folder may have such a name.
fn is_stage(entry: &fs::DirEntry) -> bool {
    let is_staged = |file: io::Result<fs::DirEntry>| {
        let name = file.map(|file| file.file_name()).unwrap_or_default();
        matches!(name.to_string_lossy().trim_start_matches(|c: char| c.is_ascii_digit()), ".old" | ".new")
    };
    entry.file_name().to_string_lossy().starts_with(PREFIX)
        && entry.file_type().is_ok_and(|kind| kind.is_dir())
        && fs::read_dir(entry.path()).is_ok_and(|mut files| files.all(is_staged))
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
        let changes = [("changed", new), ("deleted", None), ("added", new), ("not-a-folder/file", new)];
        let changes = changes.map(|(name, bytes)| Change { target: at(name), bytes });

        assert!(replace_all(root.path(), &changes).unwrap_err().to_string().contains("not-a-folder"));
        assert_eq!(files.map(|name| fs::read_to_string(at(name)).unwrap()), files);
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), files.len());
    }
}
