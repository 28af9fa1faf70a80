use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// The file in which `cargo crds` records a folder's pins.
pub const LOCK_FILE: &str = "crds.lock";

/// The YAML and JSON files in and below a folder, sorted. Hidden entries are passed over, as are
/// subfolders with a lock of their own.
pub fn crd_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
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
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if path.is_dir() {
                if !path.join(LOCK_FILE).exists() {
                    pending.push(path);
                }
            } else if is_yaml_or_json(&path) {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

fn is_yaml_or_json(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["yaml", "yml", "json"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}
