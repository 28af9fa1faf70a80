//! Finds the catalogue's pins, which the tool embeds.

use std::path::{self, Path};

fn main() {
    // A package holds what the link leads to. Git for Windows checks a link out as a plain file.
    let pins = if Path::new("upstream").is_dir() { "upstream" } else { "../crds/upstream" };
    let pins = path::absolute(pins).expect("the working directory exists");
    println!("cargo::rustc-env=CATALOGUE_PINS={}", pins.display());
    println!("cargo::rerun-if-changed=build.rs");
}
