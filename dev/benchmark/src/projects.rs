//! Writes both sides' projects into a scratch workspace.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use heck::ToUpperCamelCase;

use crate::command::output;
use crate::sets::{SMALLEST, Set};

/// The name of the small kube program's projects.
pub const KUBE_PROGRAM: &str = "program";

/// The name of the project that times what kopium has no match for.
pub const FEATURES: &str = "features";

const KOPIUM_FLAGS: [&str; 6] = ["--docs", "-D", "PartialEq", "-D", "Default", "--smart-derive-elision"];

#[derive(Clone, Copy)]
pub enum Side {
    Kopium,
    Crds,
}

pub const SIDES: [Side; 2] = [Side::Kopium, Side::Crds];

impl Side {
    pub fn package(self, set: &str) -> String {
        match self {
            Side::Kopium => format!("kopium_{set}"),
            Side::Crds => format!("crds_{set}"),
        }
    }
}

pub struct Projects {
    pub checkout: PathBuf,
    pub folder: PathBuf,
}

impl Projects {
    pub fn create<'a>(checkout: &Path, sets: impl Iterator<Item = &'a Set>) -> Result<Self> {
        let projects = Self { checkout: checkout.to_owned(), folder: checkout.join("target/benchmark") };
        write(&projects.folder.join("Cargo.toml"), "[workspace]\nresolver = \"3\"\nmembers = [\"projects/*\"]\n")?;
        if !projects.kopium().exists() {
            let install = ["install", "kopium", "--version", "^0.24", "--debug", "--quiet", "--root", "kopium"];
            output(Command::new("cargo").args(install).current_dir(&projects.folder))?;
        }
        let client = "kube = { version = \"5.3\", features = [\"runtime\"] }\n\
                      futures = \"0.3\"\ntokio = { version = \"1\", features = [\"macros\", \"rt\"] }\n";
        for (set, side) in sets.flat_map(|set| SIDES.map(|side| (set, side))) {
            let subjects: String = set.kinds.iter().map(|kind| format!("subject!({}),", kind.name)).collect();
            let main = include_str!("../programs/exercise.rs").replace("SUBJECTS", &subjects);
            projects.add(side, &set.name, set, &main, &projects.harness())?;
            if set.name == SMALLEST {
                projects.add(side, KUBE_PROGRAM, set, include_str!("../programs/watch.rs"), client)?;
            }
        }
        Ok(projects)
    }

    pub fn harness(&self) -> String {
        format!("crds-harness = {{ path = {:?} }}\n", self.checkout.join("dev/benchmark/harness"))
    }

    fn kopium(&self) -> PathBuf {
        self.folder.join("kopium/bin/kopium")
    }

    /// A library with the types, and a program that uses it.
    pub fn add(&self, side: Side, name: &str, set: &Set, main: &str, dependencies: &str) -> Result<()> {
        let (package, source) = (side.package(name), self.source(side, name));
        let mut library = String::from("#![allow(warnings)]\n");
        let mut manifest = format!(
            "[package]\nname = \"{package}\"\nedition = \"2024\"\n[lib]\nname = \"{package}_types\"\n[dependencies]\n\
             k8s-openapi = {{ version = \"0.29\", features = [\"v1_34\"] }}\nserde_json = \"1\"\n"
        );
        match side {
            Side::Kopium => {
                for kind in &set.kinds {
                    let module = kind.name.to_lowercase();
                    let code = output(Command::new(self.kopium()).args(KOPIUM_FLAGS).arg("-f").arg(&kind.file))
                        .unwrap_or_else(|_| "compile_error!(\"kopium failed\");".to_owned());
                    write(&source.join(format!("{module}.rs")), &code)?;
                    library += &format!(
                        "pub mod {module};\npub use {module}::{} as {};\n",
                        kind.name.to_upper_camel_case(),
                        kind.name
                    );
                }
                manifest += "serde = { version = \"1\", features = [\"derive\"] }\n";
                manifest += &match dependencies.replace("\"runtime\"", "\"runtime\", \"derive\"") {
                    with_derive if with_derive != dependencies => with_derive,
                    others => {
                        others + "kube = { version = \"5.3\", default-features = false, features = [\"derive\"] }\n"
                    }
                };
            }
            Side::Crds => {
                let files: Vec<_> = set.kinds.iter().map(|kind| format!("{:?}", kind.file)).collect();
                library += &format!("crds::crd_types!({});\n", files.join(", "));
                let features = if name == FEATURES { &["validate", "yaml"][..] } else { &[] };
                manifest +=
                    &format!("crds = {{ path = {:?}, features = {features:?} }}\n{dependencies}", self.checkout);
            }
        }
        write(&source.join("../Cargo.toml"), &manifest)?;
        write(&source.join("lib.rs"), &(library + &edited_line(0)))?;
        write(&source.join("main.rs"), &main.replace("TYPES", &format!("{package}_types")))
    }

    fn source(&self, side: Side, set: &str) -> PathBuf {
        self.folder.join("projects").join(side.package(set)).join("src")
    }

    /// Changes the library's last line. Revision 0 is the line as it was created.
    pub fn edit(&self, side: Side, set: &str, revision: usize) -> Result<()> {
        let path = self.source(side, set).join("lib.rs");
        let library = fs::read_to_string(&path)?;
        let kept = library.trim_end().rsplit_once('\n').map_or("", |(kept, _)| kept);
        Ok(fs::write(path, format!("{kept}\n{}", edited_line(revision)))?)
    }

    /// Cargo with its default settings, whatever the caller's are.
    pub fn cargo(&self, side: Side, set: &str, arguments: &[&str]) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments).args(["--quiet", "--package", &side.package(set)]).current_dir(&self.folder);
        cargo.env("CARGO_TARGET_DIR", self.folder.join("target")).env("CARGO_INCREMENTAL", "0");
        cargo
    }

    pub fn release_binary(&self, side: Side, set: &str) -> PathBuf {
        self.folder.join("target/release").join(side.package(set))
    }
}

fn edited_line(revision: usize) -> String {
    format!("pub fn revision() -> usize {{ {revision} }}\n")
}

/// Leaves an unchanged file alone, so that a second run doesn't start with minutes of rebuilding.
pub fn write(path: &Path, text: &str) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|present| present == text) {
        return Ok(());
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, text)?)
}
