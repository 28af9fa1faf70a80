//! Build times, in CPU seconds.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::command::{Usage, measure};
use crate::operator;
use crate::projects::{Projects, SERDE_DERIVE, SIDES, Side};
use crate::report::{heading, median, row};
use crate::sets::{BUILT_IN_EVERY_WAY, NAMES, SMALLEST, Set, wild_kinds};

/// By default a build is repeated until it has run this often, or for this many seconds.
const RUNS: usize = 9;
const PATIENCE: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Check,
    Debug,
    Release,
    /// An incremental check after a change of one line.
    Edit,
    Doc,
}

pub struct Builds<'a> {
    pub projects: &'a Projects,
    pub repeats: Option<usize>,
    wild: Vec<String>,
}

impl<'a> Builds<'a> {
    /// Writes the packages of all the sets, so that Cargo's own time is the same whichever are chosen.
    pub fn create(projects: &'a Projects, repeats: Option<usize>) -> Result<Self> {
        let mut sets = NAMES.into_iter().map(Set::named).collect::<Result<Vec<_>>>()?;
        let wild = wild_kinds(10, &[])?.into_iter();
        sets.extend(wild.map(|kind| Set::new(&format!("wild_{}", kind.name.to_lowercase()), [kind])));
        let builds = Self { projects, repeats, wild: sets[NAMES.len()..].iter().map(|set| set.name.clone()).collect() };
        for side in SIDES {
            sets.iter().try_for_each(|set| builds.add_exercise(side, set))?;
            operator::add(&builds, side)?;
        }
        Ok(builds)
    }

    fn add_exercise(&self, side: Side, set: &Set) -> Result<()> {
        let subjects: String = set.kinds.iter().map(|kind| format!("subject!({}),", kind.name)).collect();
        let main = include_str!("../programs/exercise.rs").replace("SUBJECTS", &subjects);
        let own = match side {
            Side::Kopium => {
                SERDE_DERIVE.to_owned()
                    + "kube = { version = \"5.3\", default-features = false, features = [\"derive\"] }\n"
            }
            Side::Crds => self.projects.crds(&[]),
        };
        self.add(side, set, &main, &(self.projects.harness() + &own))
    }

    /// A library with the types, and a program that uses it.
    pub fn add(&self, side: Side, set: &Set, main: &str, dependencies: &str) -> Result<()> {
        let (package, mut files) = (side.package(&set.name), self.projects.library(side, set, &edited_line(0))?);
        files.push(("main.rs".to_owned(), main.replace("TYPES", &format!("{package}_types"))));
        self.projects.builds.add(&package, dependencies, &files)
    }

    pub fn compare_sets(&self, chosen: &[String], build: Build) -> Result<()> {
        let all = if build == Build::Check { &NAMES[..] } else { &BUILT_IN_EVERY_WAY };
        let all: Vec<_> = all.iter().map(|name| name.to_string()).collect();
        self.compare(if chosen.is_empty() { &all } else { chosen }, build)
    }

    pub fn compare_wild(&self) -> Result<()> {
        self.compare(&self.wild, Build::Check)
    }

    pub fn compare(&self, sets: &[String], build: Build) -> Result<()> {
        heading(match build {
            Build::Check => "`cargo check`, s",
            Build::Debug => "Debug build, s",
            Build::Release => "Release build, s",
            Build::Edit => "`cargo check` after an edit, s",
            Build::Doc => "`cargo doc`, s",
        });
        for set in sets {
            let [kopium, crds] = self.runs(SIDES, set, build);
            let crds = crds?;
            let Ok(kopium) = kopium else {
                println!("| {set} | fails | {:.2} | |", medians(&crds).cpu_seconds);
                continue;
            };
            let (label, usages) = (format!("{set}, {} and {} runs", kopium.len(), crds.len()), [kopium, crds]);
            let usages = usages.map(|runs| medians(&runs));
            row(&label, usages.map(|usage| usage.cpu_seconds));
            if build == Build::Debug {
                row("its compiler's peak memory, MB", usages.map(|usage| usage.peak_megabytes));
            }
            if build == Build::Release {
                let [kopium, crds] = SIDES.map(|side| self.stripped_megabytes(side, set));
                row("its stripped binary, MB", [kopium?, crds?]);
            }
        }
        Ok(())
    }

    /// The sides take turns, so that a slow spell of the machine meets both.
    pub fn runs<const N: usize>(&self, sides: [Side; N], set: &str, build: Build) -> [Result<Vec<Usage>>; N] {
        let warm_up = |side| self.run(side, if build == Build::Edit { set } else { SMALLEST }, build);
        let mut results = sides.map(|side| warm_up(side).map(|_| Vec::new()));
        for round in 1..=self.repeats.unwrap_or(RUNS) {
            for (side, result) in sides.into_iter().zip(&mut results) {
                let Ok(runs) = result else { continue };
                if self.repeats.is_none() && runs.iter().map(|usage: &Usage| usage.cpu_seconds).sum::<f64>() > PATIENCE
                {
                    continue;
                }
                let revision = if build == Build::Edit { round } else { 0 };
                match self.edit(side, set, revision).and_then(|()| self.run(side, set, build)) {
                    Ok(usage) => runs.push(usage),
                    Err(error) => *result = Err(error),
                }
            }
        }
        results
    }

    fn run(&self, side: Side, set: &str, build: Build) -> Result<Usage> {
        let arguments = match build {
            Build::Check | Build::Edit => &["check"][..],
            Build::Debug => &["build"],
            Build::Release => &["build", "--release"],
            Build::Doc => &["doc", "--lib", "--no-deps"],
        };
        let mut cargo = self.projects.builds.cargo(arguments, &[side.package(set)]);
        measure(cargo.env("CARGO_INCREMENTAL", if build == Build::Edit { "1" } else { "0" }))
    }

    /// Writes the library's last line again. Revision 0 is the line as it was created.
    fn edit(&self, side: Side, set: &str, revision: usize) -> Result<()> {
        let path = self.projects.builds.source(&side.package(set)).join("lib.rs");
        let library = fs::read_to_string(&path)?;
        let kept = library.trim_end().rsplit_once('\n').map_or("", |(kept, _)| kept);
        Ok(fs::write(path, format!("{kept}\n{}", edited_line(revision)))?)
    }

    fn stripped_megabytes(&self, side: Side, set: &str) -> Result<f64> {
        let (binary, stripped) =
            (self.projects.builds.release_binary(&side.package(set)), self.projects.folder.join("stripped"));
        measure(Command::new("strip").arg(binary).arg("-o").arg(&stripped))?;
        Ok(fs::metadata(stripped)?.len() as f64 / 1e6)
    }
}

pub fn medians(runs: &[Usage]) -> Usage {
    Usage {
        cpu_seconds: median(runs.iter().map(|usage| usage.cpu_seconds)),
        peak_megabytes: median(runs.iter().map(|usage| usage.peak_megabytes)),
    }
}

fn edited_line(revision: usize) -> String {
    format!("pub fn revision() -> usize {{ {revision} }}\n")
}
