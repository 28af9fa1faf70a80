//! Whether a call may stand under `#[no_implicit_prelude]`.
//!
//! That attribute hides `#[diagnostic::..]`, which words the errors of `object!`, and Rust has no other path to it. A
//! macro cannot ask the compiler, so this looks at the source. A false alarm only makes those errors plainer.

use std::fs;
use std::path::Path;

/// Looks at the file of the call, and at those where the modules around it are usually declared.
pub(crate) fn may_be_off(file: &Path) -> bool {
    let is_outside_package = |folder: &&Path| folder.join("Cargo.toml").is_file();
    let folders = file.ancestors().skip(1).take_while(|folder| !is_outside_package(folder));
    let parents =
        folders.flat_map(|it| [it.join("mod.rs"), it.join("lib.rs"), it.join("main.rs"), it.with_extension("rs")]);
    let mut files = std::iter::once(file.to_owned()).chain(parents);
    files.any(|file| fs::read_to_string(file).is_ok_and(|source| source.contains("no_implicit_prelude]")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_attribute_counts_in_the_crate_root_but_not_in_a_sibling() {
        let package = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(package.path().join(name), text).unwrap();
        fs::create_dir_all(package.path().join("src/api")).unwrap();
        write("Cargo.toml", "");
        write("src/api/other.rs", "#![no_implicit_prelude]");
        assert!(!may_be_off(&package.path().join("src/api/types.rs")));
        write("src/lib.rs", "#![no_implicit_prelude]");
        assert!(may_be_off(&package.path().join("src/api/types.rs")));
    }
}
