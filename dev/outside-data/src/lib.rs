//! The one place that knows where other projects' CRDs and objects lie.

mod recorded;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use recorded::{Collection, Record};

/// A file or folder of the outside data, such as `mirror/sources.json`.
///
/// # Panics
///
/// If it is not there, so that no test passes for want of its input.
pub fn path(relative: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(relative);
    path.canonicalize().unwrap_or_else(|error| panic!("this needs the outside data at {}: {error}", path.display()))
}

/// The text of such a file.
pub fn read(relative: &str) -> String {
    fs::read_to_string(path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
}

/// The files of CRDs in and below a folder, sorted. Its JSON files are indexes and OpenAPI documents.
pub fn yaml_files(folder: &str) -> Vec<PathBuf> {
    let mut files = crds_schema::crd_files(&path(folder)).unwrap();
    files.retain(|file| file.extension().is_some_and(|extension| extension != "json"));
    files
}

/// The entries of an index, such as `popular/kubernetes.json`, each with the file that it stands for.
pub fn indexed_files(index: &str) -> Vec<(Value, PathBuf)> {
    let with_file = |source: Value| {
        let file =
            path(&format!("mirror/{}", ["repo", "ref", "path"].map(|key| source[key].as_str().unwrap()).join("/")));
        (source, file)
    };
    serde_json::from_str::<Vec<Value>>(&read(index)).unwrap().into_iter().map(with_file).collect()
}
