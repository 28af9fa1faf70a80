//! Build times, in CPU seconds.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::command::{Usage, measure};
use crate::projects::{KUBE_PROGRAM, Projects, SIDES, Side};
use crate::report::{heading, median, row};
use crate::sets::{SMALLEST, Set};

/// Short builds are repeated, up to this many times or seconds.
const RUNS: usize = 15;
const PATIENCE: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Check,
    Debug,
    Release,
    /// An incremental check after a change of one line.
    Edit,
    Doc,
}

pub fn compare(projects: &Projects, sets: &[&Set], build: Build) -> Result<()> {
    heading(match build {
        Build::Check => "`cargo check`, s",
        Build::Debug => "Debug build, s",
        Build::Release => "Release build, s",
        Build::Edit => "`cargo check` after an edit, s",
        Build::Doc => "`cargo doc`, s",
    });
    for set in sets {
        let [kopium, crds] = SIDES.map(|side| median_usage(projects, side, &set.name, build));
        let crds = crds?;
        let Ok(kopium) = kopium else {
            println!("| {} | fails | {:.2} | |", set.name, crds.cpu_seconds);
            continue;
        };
        row(&set.name, [kopium.cpu_seconds, crds.cpu_seconds]);
        if build == Build::Debug {
            row("its compiler's peak memory, MB", [kopium.peak_megabytes, crds.peak_megabytes]);
        }
        if build == Build::Release {
            let [kopium, crds] = SIDES.map(|side| stripped_megabytes(projects, side, set));
            row("its stripped binary, MB", [kopium?, crds?]);
        }
    }
    Ok(())
}

pub fn median_usage(projects: &Projects, side: Side, set: &str, build: Build) -> Result<Usage> {
    let arguments = match build {
        Build::Check | Build::Edit => &["check"][..],
        Build::Debug => &["build"],
        Build::Release => &["build", "--release"],
        Build::Doc => &["doc", "--lib", "--no-deps"],
    };
    let is_edit = build == Build::Edit;
    let run =
        |set| measure(projects.cargo(side, set, arguments).env("CARGO_INCREMENTAL", if is_edit { "1" } else { "0" }));
    run(if is_edit { set } else { SMALLEST })?;
    let mut runs: Vec<Usage> = Vec::new();
    while runs.len() < RUNS && runs.iter().map(|usage| usage.cpu_seconds).sum::<f64>() < PATIENCE {
        projects.edit(side, set, if is_edit { runs.len() + 1 } else { 0 })?;
        runs.push(run(set)?);
    }
    Ok(Usage {
        cpu_seconds: median(runs.iter().map(|usage| usage.cpu_seconds)),
        peak_megabytes: median(runs.iter().map(|usage| usage.peak_megabytes)),
    })
}

fn stripped_megabytes(projects: &Projects, side: Side, set: &Set) -> Result<f64> {
    let stripped = projects.folder.join("stripped");
    measure(Command::new("strip").arg(projects.release_binary(side, &set.name)).arg("-o").arg(&stripped))?;
    Ok(fs::metadata(stripped)?.len() as f64 / 1e6)
}

/// A small kube program with one CRD, from an empty target folder.
pub fn compare_clean(projects: &Projects) -> Result<()> {
    let seconds = |side| -> Result<f64> {
        let target = projects.folder.join("clean");
        if target.exists() {
            fs::remove_dir_all(&target)?;
        }
        measure(Command::new("cargo").args(["fetch", "--quiet"]).current_dir(&projects.folder))?;
        let mut cargo = projects.cargo(side, KUBE_PROGRAM, &["build"]);
        Ok(measure(cargo.env("CARGO_TARGET_DIR", target).env_remove("CARGO_INCREMENTAL"))?.cpu_seconds)
    };
    let [kopium, crds] = SIDES.map(seconds);
    heading("Clean debug build with dependencies, s");
    row("kube program", [kopium?, crds?]);
    Ok(())
}
