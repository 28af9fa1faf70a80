//! `cargo pins ARGUMENTS` runs `cargo crds ARGUMENTS` on the catalogue's pins, then rewrites the lists of families.

mod lists;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use anyhow::Result;
use crds_pins::{Fetcher, catalogue};

/// The catalogue's folder of pins, below the root.
const PINS: &str = "crds/upstream";

fn main() -> Result<()> {
    let root = root();
    let mut tool = Command::new(env!("CARGO"));
    tool.args(["run", "--quiet", "--package", "crds-cli", "--", "crds", "--dir"]).arg(root.join(PINS));
    if catalogue::mirror_is_absent_default() {
        tool.env(Fetcher::MIRROR_VARIABLE, "");
    }
    let status = tool.args(env::args_os().skip(1)).status()?;
    for list in lists::stale(&root)? {
        fs::write(root.join(list.path), list.text)?;
        eprintln!("{:>12} {}", "Rewrote", list.path);
    }
    process::exit(status.code().unwrap_or(2))
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this package is in dev/").into()
}
