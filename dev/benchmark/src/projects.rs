//! The scratch folder, and the libraries with each side's types.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use heck::ToUpperCamelCase;

use crate::command::measure;
use crate::kopium;
use crate::sets::{Calls, Kind, Set};
use crate::workspace::Workspace;

pub const SERDE_DERIVE: &str = "serde = { version = \"1\", features = [\"derive\"] }\n";

#[derive(Clone, Copy)]
pub enum Side {
    Kopium,
    Crds,
}

pub const SIDES: [Side; 2] = [Side::Kopium, Side::Crds];

impl Side {
    pub fn package(self, name: &str) -> String {
        match self {
            Side::Kopium => format!("kopium_{name}"),
            Side::Crds => format!("crds_{name}"),
        }
    }
}

pub struct Projects {
    pub checkout: PathBuf,
    pub folder: PathBuf,
    /// The packages whose builds are timed. Cargo's own time grows with a workspace, so the others stay out of it.
    pub builds: Workspace,
    /// The packages that are run.
    pub programs: Workspace,
}

impl Projects {
    pub fn open(checkout: &Path) -> Result<Self> {
        let folder = checkout.join("target/benchmark");
        let workspace = |name| Workspace::open(folder.join(name), folder.join("target"), checkout);
        Ok(Self { builds: workspace("builds")?, programs: workspace("programs")?, checkout: checkout.into(), folder })
    }

    /// The files of a library that has each kind of the set under its name, and ends with `more`.
    pub fn library(&self, side: Side, set: &Set, more: &str) -> Result<Vec<(String, String)>> {
        let (mut files, mut library) = (Vec::new(), String::from("#![allow(warnings)]\n"));
        if let (Side::Crds, Calls::One) = (side, set.calls) {
            let mut paths: Vec<_> = set.kinds.iter().map(|kind| format!("{:?}", kind.file)).collect();
            paths.dedup();
            library += &format!("crds::crd_types!({});\n", paths.join(", "));
        }
        for kind @ Kind { name, file, .. } in &set.kinds {
            let module = name.to_lowercase();
            library += &match (side, set.calls) {
                (Side::Kopium, _) => {
                    files.push((format!("{module}.rs"), self.kopium_code(kind)?));
                    format!("pub mod {module};\npub use {module}::{} as {name};\n", name.to_upper_camel_case())
                }
                (Side::Crds, Calls::OneEach) => {
                    format!("pub mod {module} {{ crds::crd_types!({file:?}); }}\npub use {module}::{name};\n")
                }
                (Side::Crds, Calls::One) => continue,
            };
        }
        files.push(("lib.rs".to_owned(), library + more));
        Ok(files)
    }

    pub fn kopium_code(&self, kind: &Kind) -> Result<String> {
        kopium::code(&self.folder.join("kopium"), kind)
    }

    /// A line of `[dependencies]` for a package of the checkout.
    pub fn dependency(&self, package: &str, path: &str, features: &[&str]) -> String {
        format!("{package} = {{ path = {:?}, features = {features:?} }}\n", self.checkout.join(path))
    }

    pub fn crds(&self, features: &[&str]) -> String {
        self.dependency("crds", "", features)
    }

    pub fn harness(&self) -> String {
        self.dependency("crds-harness", "dev/benchmark/harness", &[])
    }

    /// Every package that is run has all of these, so that they are built once and with the same features.
    pub fn program_dependencies(&self) -> String {
        let cluster = self.dependency("crds-cluster-harness", "dev/benchmark/cluster", &[]);
        format!("{}{cluster}{SERDE_DERIVE}kube = {{ version = \"5.3\", features = [\"derive\"] }}\n", self.harness())
    }

    /// Runs a program while a throwaway API server is up.
    pub fn with_cluster(&self, program: &Path) -> Command {
        let mut script = Command::new(self.checkout.join("dev/scripts/with-cluster"));
        script.arg(program);
        script
    }

    /// Builds `cargo crds`, and gives its path.
    pub fn build_tool(&self) -> Result<PathBuf> {
        let target = self.folder.join("target");
        let build = ["build", "--quiet", "--release", "--package", "crds-cli", "--target-dir"];
        measure(Command::new("cargo").args(build).arg(&target).current_dir(&self.checkout))?;
        Ok(target.join("release/cargo-crds"))
    }
}

/// Leaves an unchanged file alone, so that a second run doesn't start with minutes of rebuilding.
pub fn write(path: &Path, text: &str) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|present| present == text) {
        return Ok(());
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, text)?)
}
