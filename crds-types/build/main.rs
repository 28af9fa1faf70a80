//! Puts the files of each enabled family under `OUT_DIR`, and writes its module from the pins.

mod source;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crds_pins::{FamilyName, Fetcher, FileState, Folder, Pin, catalogue};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HOW_TO_GET_FILES: &str = "\
The catalogue's files are not in this repository.
In a checkout, run `cargo pins sync` once.
As a dependency, run `cargo add crds-types --features download`, or set CRDS_MIRROR to the absolute path of a mirror folder.";

fn main() {
    if let Err(error) = build() {
        error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn build() -> Result<()> {
    // A package holds what the link leads to. Git for Windows checks a link out as a plain file.
    let pins = if Path::new("upstream").is_dir() { "upstream" } else { "../crds/upstream" };
    println!("cargo::rerun-if-changed={pins}");
    println!("cargo::rerun-if-env-changed={}", Fetcher::MIRROR_VARIABLE);
    let folder = Folder::open(Path::new(pins))?;
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    // The package `crds-types-copyleft` sets it.
    let copyleft =
        env::var_os("DEP_CRDS_TYPES_COPYLEFT_PINS").map(|pins| Folder::open(Path::new(&pins))).transpose()?;

    let (mut modules, mut enabled) = (String::new(), Vec::new());
    for (name, family) in folder.manifest().families() {
        if env::var_os(format!("CARGO_FEATURE_{}", name.as_str().to_uppercase())).is_some() {
            let pins = folder.lock().family(name);
            let holder = copyleft.as_ref().filter(|_| catalogue::is_copyleft(family)).unwrap_or(&folder);
            place_files(holder, name, &pins, &out)?;
            modules += &source::module(name, family, &pins);
            enabled.push(pins);
        }
    }
    if enabled.is_empty() {
        refuse_incomplete_package(&folder)?;
    }
    fs::write(out.join("families.md"), catalogue::table(&folder))?;
    fs::write(out.join("families.rs"), modules + &source::for_each_kind(&enabled))?;
    Ok(())
}

/// `cargo package` builds with no family, and would otherwise pass a package that lacks the files.
fn refuse_incomplete_package(folder: &Folder) -> Result<()> {
    let is_package = Path::new("Cargo.toml.orig").exists();
    let own = folder.manifest().families().iter().filter(|(_, family)| !catalogue::is_copyleft(family));
    match own.flat_map(|(name, _)| folder.lock().family(name)).find(|pin| !pin.path.under(folder.path()).exists()) {
        Some(pin) if is_package => {
            Err(format!("this package lacks {}; run `cargo pins sync` before `cargo package`", pin.path).into())
        }
        _ => Ok(()),
    }
}

fn place_files(folder: &Folder, name: &FamilyName, pins: &[&Pin], out: &Path) -> Result<()> {
    for pin in pins {
        if folder.state(pin)? == FileState::Edited {
            return Err(format!("{} does not have its pinned digest; run `cargo pins sync --force`", pin.path).into());
        }
    }
    #[cfg(feature = "download")]
    let fetcher = Fetcher::online()?;
    #[cfg(not(feature = "download"))]
    let fetcher = Fetcher::offline()?;
    let fetcher = if catalogue::mirror_is_absent_default() { fetcher.without_mirror() } else { fetcher };
    let contents = folder.contents(pins, &fetcher).map_err(|error| match error {
        crds_pins::Error::Fetch { .. } if !cfg!(feature = "download") => format!("{error}\n{HOW_TO_GET_FILES}"),
        _ => error.to_string(),
    })?;

    fs::create_dir_all(out.join(name.as_str()))?;
    for (pin, bytes) in pins.iter().zip(contents) {
        fs::write(pin.path.under(out), bytes)?;
    }
    Ok(())
}
