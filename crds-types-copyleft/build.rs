//! Tells the build script of `crds-types` where this package's files are.

use std::path::Path;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // In the repository, both packages have the same folder of pins.
    if !Path::new("Cargo.toml.orig").exists() {
        return Ok(());
    }
    let pins = std::path::absolute("upstream")?;
    println!("cargo::metadata=pins={}", pins.display());
    println!("cargo::rerun-if-changed=upstream");
    if let Some(file) = include_str!("files.txt").lines().find(|file| !pins.join(file).exists()) {
        println!("cargo::error=this package lacks {file}; run `cargo pins sync` before `cargo package`");
    }
    Ok(())
}
