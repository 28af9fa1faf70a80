//! The one place that knows where other projects' CRDs and objects lie.

mod recorded;

use std::fs;
use std::path::{Path, PathBuf};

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
