//! A scratch workspace of generated packages.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::projects::write;

pub struct Workspace {
    folder: PathBuf,
    target: PathBuf,
}

impl Workspace {
    /// It starts from the checkout's versions of all dependencies.
    pub fn open(folder: PathBuf, target: PathBuf, checkout: &Path) -> Result<Self> {
        write(&folder.join("Cargo.toml"), "[workspace]\nresolver = \"3\"\nmembers = [\"projects/*\"]\n")?;
        if !folder.join("Cargo.lock").exists() {
            fs::copy(checkout.join("Cargo.lock"), folder.join("Cargo.lock"))?;
        }
        Ok(Self { folder, target })
    }

    /// Its library is named `PACKAGE_types`. Each file is a name and a text.
    pub fn add(&self, package: &str, dependencies: &str, files: &[(String, String)]) -> Result<()> {
        let manifest = format!(
            "[package]\nname = \"{package}\"\nedition = \"2024\"\n[lib]\nname = \"{package}_types\"\n[dependencies]\n\
             k8s-openapi = {{ version = \"0.29\", features = [\"v1_34\"] }}\nserde_json = \"1\"\n{dependencies}"
        );
        files.iter().try_for_each(|(name, text)| write(&self.source(package).join(name), text))?;
        write(&self.source(package).with_file_name("Cargo.toml"), &manifest)
    }

    pub fn source(&self, package: &str) -> PathBuf {
        self.folder.join("projects").join(package).join("src")
    }

    /// Cargo with its default profiles.
    pub fn cargo(&self, arguments: &[&str], packages: &[impl AsRef<str>]) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments).arg("--quiet").args(packages.iter().flat_map(|it| ["--package", it.as_ref()]));
        cargo.current_dir(&self.folder).env("CARGO_TARGET_DIR", &self.target).env("CARGO_INCREMENTAL", "0");
        cargo
    }

    pub fn release_binary(&self, package: &str) -> PathBuf {
        self.target.join("release").join(package)
    }
}
