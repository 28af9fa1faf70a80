//! Finds the catalogue's pins, which the tool embeds.

use std::path::Path;

fn main() {
    // A package holds what the link leads to. Git for Windows checks a link out as a plain file.
    let pins = if Path::new("upstream").is_dir() { "upstream" } else { "../crds/upstream" };
    println!("cargo::rustc-env=CATALOGUE_PINS={pins}");
    println!("cargo::rerun-if-changed=build.rs");
}
