//! Which folder of pins a package uses.

use std::path::Path;

use super::{LOCK_FILE, crd_files};

/// The folder of pins, beside a `Cargo.toml`.
pub const PINS_FOLDER: &str = "crds";

/// The root of the package's workspace, if that has pins and the package has no CRDs of its own.
pub fn shared_pins(package: &Path) -> Option<&Path> {
    let own = package.join(PINS_FOLDER);
    let has_own = own.join(LOCK_FILE).exists()
        || own.join("crds.toml").exists()
        || crd_files(&own).is_ok_and(|files| !files.is_empty());
    // `cargo package` tries its copy inside the workspace, but the copy is published without it.
    if has_own || package.join("Cargo.toml.orig").exists() {
        return None;
    }
    let root = package.ancestors().find(|folder| is_workspace_root(folder))?;
    root.join(PINS_FOLDER).join(LOCK_FILE).is_file().then_some(root)
}

/// A TOML parser would be built with every user's macro, for one table's header.
fn is_workspace_root(folder: &Path) -> bool {
    let is_header = |line: &str| {
        let table = line.trim_start().strip_prefix('[').and_then(|rest| rest.split([']', '.']).next());
        table.is_some_and(|table| table.trim() == "workspace")
    };
    crds_yaml::read_text(&folder.join("Cargo.toml")).is_ok_and(|manifest| manifest.lines().any(is_header))
}
