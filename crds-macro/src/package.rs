//! Where the paths of the calling package lead.

use std::path::{Component, Path, PathBuf};
use std::{env, io};

use crds_workspace::PINS_FOLDER;

/// Build systems other than Cargo may give a relative one, which `include_bytes!` would start at the source file.
pub(crate) fn package_folder(given: &Path) -> io::Result<PathBuf> {
    if given.is_absolute() { Ok(given.to_owned()) } else { env::current_dir()?.join(given).canonicalize() }
}

/// What lies around a vendored package belongs to the project that vendored it.
pub(crate) fn is_lost_by_vendoring(package: &Path, path: &Path) -> bool {
    let Ok(relative) = path.strip_prefix(package) else { return false };
    let depth = relative.components().try_fold(0_usize, |depth, component| match component {
        Component::ParentDir => depth.checked_sub(1),
        _ => Some(depth + 1),
    });
    crds_workspace::is_vendored(package) && (depth.is_none() || !path.exists())
}

/// A workspace member with no pins of its own uses those at the workspace's root.
pub(crate) fn from_package(package: &Path, path: &str) -> PathBuf {
    let is_pin = Path::new(path).strip_prefix(".").unwrap_or(Path::new(path)).starts_with(PINS_FOLDER);
    let root = is_pin.then(|| crds_workspace::shared_pins(package)).flatten();
    root.unwrap_or(package).join(path)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn workspace(files: &[&str]) -> tempfile::TempDir {
        let workspace = tempfile::tempdir().unwrap();
        for file in ["crds/crds.lock"].iter().chain(files).map(|file| workspace.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        workspace
    }

    #[test]
    fn a_member_reads_the_workspaces_pins_unless_it_has_its_own() {
        let workspace = workspace(&["plain/Cargo.toml", "own/crds/a.yaml"]);
        let at = |path: &str| workspace.path().join(path);
        assert_eq!(from_package(&at("plain"), "crds/a"), at("plain/crds/a"));
        fs::write(at("Cargo.toml"), "[workspace.package]").unwrap();
        assert_eq!(from_package(&at("plain"), "./crds/a"), at("crds/a"));
        assert_eq!(from_package(&at("plain"), "other/a"), at("plain/other/a"));
        assert_eq!(from_package(&at("own"), "crds/a"), at("own/crds/a"));
    }

    #[test]
    fn a_package_that_only_lies_in_a_workspace_does_not_read_its_pins() {
        let workspace = workspace(&["packaged/Cargo.toml.orig", "vendor/a/.cargo-checksum.json", "home/git/.cargo-ok"]);
        let at = |path: &str| workspace.path().join(path);
        let manifest = "[package]\nexclude = ['plain']\n[workspace]\nexclude = [\n  'others', # not 'plain'\n  \"./copy/\",\n]\n\
                        members = ['others/ours']\n";
        fs::write(at("Cargo.toml"), manifest).unwrap();
        for package in ["packaged", "vendor/a", "home/git/member", "others/theirs", "copy"] {
            assert_eq!(from_package(&at(package), "crds/a"), at(package).join("crds/a"));
        }
        for package in ["plain", "others/ours"] {
            assert_eq!(from_package(&at(package), "crds/a"), at("crds/a"));
        }
    }

    #[test]
    fn no_path_leads_out_of_a_vendored_package() {
        let workspace = workspace(&["vendor/a/.cargo-checksum.json", "vendor/a/own/a.yaml", "members/a/Cargo.toml"]);
        let is_lost = |package: &str, path: &str| {
            let package = workspace.path().join(package);
            is_lost_by_vendoring(&package, &package.join(path))
        };
        assert!(["../../crds", "own/../../../crds", "crds"].iter().all(|path| is_lost("vendor/a", path)));
        assert!(!is_lost("vendor/a", "./own/../own/a.yaml") && !is_lost("members/a", "../../crds"));
    }

    #[test]
    fn a_relative_package_folder_starts_at_the_working_directory() {
        for given in ["", ".", "../crds-macro"] {
            let expected = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap();
            assert_eq!(package_folder(Path::new(given)).unwrap(), expected);
        }
    }
}
