//! Which folder of pins a package uses, so that the macro and `cargo crds` agree.
//!
//! This is a part of the `crds` crate, and has no stable interface of its own.

use std::path::Path;

use crds_schema::{LOCK_FILE, crd_files};

/// The folder of pins, beside a `Cargo.toml`.
pub const PINS_FOLDER: &str = "crds";

/// The root of the package's workspace, if that has pins and the package has no CRDs of its own.
pub fn shared_pins(package: &Path) -> Option<&Path> {
    let own = package.join(PINS_FOLDER);
    let has_own = own.join(LOCK_FILE).exists()
        || own.join("crds.toml").exists()
        || crd_files(&own).is_ok_and(|files| !files.is_empty());
    if has_own {
        return None;
    }
    for folder in package.ancestors() {
        if has_member(folder, package) {
            return folder.join(PINS_FOLDER).join(LOCK_FILE).is_file().then_some(folder);
        }
        if is_cargos_copy(folder) {
            break;
        }
    }
    None
}

/// Whether `cargo vendor` put the package there, away from all that was around it.
pub fn is_vendored(package: &Path) -> bool {
    package.join(".cargo-checksum.json").exists()
}

/// Such a copy may lie inside a workspace that is not its own: a vendored one, a checkout or download in a
/// `CARGO_HOME` there, or the one that `cargo package` tries.
fn is_cargos_copy(folder: &Path) -> bool {
    is_vendored(folder) || [".cargo-ok", "Cargo.toml.orig"].iter().any(|mark| folder.join(mark).exists())
}

/// Whether `folder` is the root of a workspace that does not exclude the package, by Cargo's rule.
fn has_member(folder: &Path, package: &Path) -> bool {
    let Ok(manifest) = crds_yaml::read_text(&folder.join("Cargo.toml")) else { return false };
    let lines: Vec<_> = manifest.lines().filter_map(|line| line.trim_start().split('#').next()).collect();
    let is_under = |key| strings(&lines, key).iter().any(|path| package.starts_with(folder.join(path)));
    lines.iter().filter_map(|line| table(line)).any(|name| name.split('.').next().map(str::trim) == Some("workspace"))
        && (!is_under("exclude") || is_under("members"))
}

fn table(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.split(']').next().map(str::trim)
}

/// A list of the table `[workspace]`. A TOML parser would be built with every user's macro, for these two lists.
fn strings<'a>(lines: &[&'a str], key: &str) -> Vec<&'a str> {
    let from_header = lines.iter().skip_while(|line| table(line) != Some("workspace"));
    let in_table = from_header.skip(1).take_while(|line| table(line).is_none());
    let mut strings = Vec::new();
    for line in in_table.skip_while(|line| line.split('=').next().map(str::trim) != Some(key)) {
        strings.extend(line.split(['"', '\'']).skip(1).step_by(2));
        if line.trim_end().ends_with(']') {
            break;
        }
    }
    strings
}
