//! The definitions in a folder, as it lies in a real repository.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::patch::Patches;
use super::{CrdFile, FolderError, LoadError};

/// The file in which `cargo crds` records a folder's pins.
pub const LOCK_FILE: &str = "crds.lock";

/// Parses the [`crd_files`] of a folder on disk.
pub fn read_folder(folder: &Path) -> Result<Vec<(PathBuf, CrdFile)>, FolderError> {
    read_folder_except(folder, |_| false)
}

/// Parses the [`crd_files_except`] those that are `unwanted`.
pub fn read_folder_except(
    folder: &Path,
    unwanted: impl FnMut(&Path) -> bool,
) -> Result<Vec<(PathBuf, CrdFile)>, FolderError> {
    let paths =
        crd_files_except(folder, unwanted).map_err(|error| FolderError { path: folder.into(), cause: error.into() })?;
    load_folder(folder, paths, |path| Ok(crds_yaml::read_bytes(File::open(path)?)?))
}

/// Parses the files of a folder, wherever `read` finds them. At least one holds a definition.
///
/// The others come back empty: other objects, templates of other objects, and patches that leave the
/// definitions' types as they are.
pub fn load_folder(
    folder: &Path,
    paths: Vec<PathBuf>,
    mut read: impl FnMut(&Path) -> Result<Vec<u8>, LoadError>,
) -> Result<Vec<(PathBuf, CrdFile)>, FolderError> {
    let (mut files, mut all_patches) = (Vec::new(), Vec::new());
    for path in paths {
        let mut patches = Patches::default();
        match read(&path).and_then(|bytes| CrdFile::parse_in_folder(bytes, &mut patches)) {
            Ok(file) => files.push((path, file)),
            Err(cause) => return Err(FolderError { path, cause }),
        }
        all_patches.push(patches);
    }
    let by_name = files.iter().flat_map(|(_, file)| file.crds()).map(|crd| (crd.name(), crd)).collect();
    for ((path, _), patches) in files.iter().zip(all_patches) {
        patches.check(&by_name).map_err(|cause| FolderError { path: path.clone(), cause })?;
    }
    if by_name.is_empty() {
        return Err(FolderError { path: folder.into(), cause: LoadError::EmptyFolder });
    }
    Ok(files)
}

/// The YAML and JSON files in and below a folder, sorted. Hidden entries are skipped, as are
/// subfolders with a lock of their own.
pub fn crd_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    crd_files_except(folder, |_| false)
}

/// The [`crd_files`] without the files and subfolders that are `unwanted`.
pub fn crd_files_except(folder: &Path, mut unwanted: impl FnMut(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut pending = vec![folder.to_owned()];
    // A link may lead back to a folder above it.
    let mut visited = BTreeSet::new();
    while let Some(folder) = pending.pop() {
        if !visited.insert(folder.canonicalize()?) {
            continue;
        }
        for entry in folder.read_dir()? {
            let entry = entry?;
            let path = entry.path();
            if is_hidden(&entry.file_name()) {
                continue;
            }
            if path.is_dir() {
                if !path.join(LOCK_FILE).exists() && !unwanted(&path) {
                    pending.push(path);
                }
            } else if is_yaml_or_json(&path) && !unwanted(&path) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Picks the [`crd_files`] of a folder that is not on disk, from a list of all the files in and below it.
pub fn crd_files_among(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let paths = BTreeSet::from_iter(paths);
    let has_own_lock = |folder: &Path| folder != Path::new("") && paths.contains(&folder.join(LOCK_FILE));
    let is_skipped = |path: &Path| path.iter().any(is_hidden) || path.ancestors().skip(1).any(has_own_lock);
    paths.iter().filter(|path| is_yaml_or_json(path) && !is_skipped(path)).cloned().collect()
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether a folder's file of this name is read.
pub fn is_yaml_or_json(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}
