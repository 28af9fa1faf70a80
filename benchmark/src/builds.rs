//! Build times, in CPU seconds.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::command::{Usage, measure};
use crate::projects::{KUBE_PROGRAM, Projects, SIDES, Side};
use crate::report::{median, row};
use crate::sets::Set;

/// Short builds are repeated, up to this many times or seconds.
const RUNS: usize = 7;
const PATIENCE: f64 = 30.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Check,
    Debug,
    Release,
    /// An incremental check after a change of one line.
    Edit,
}

pub fn compare(projects: &Projects, set: &Set, build: Build) -> Result<()> {
    let (label, arguments) = match build {
        Build::Check => ("check", &["check"][..]),
        Build::Debug => ("debug build", &["build"][..]),
        Build::Release => ("release build", &["build", "--release"][..]),
        Build::Edit => ("check after an edit", &["check"][..]),
    };
    let cargo = |side, set: &str| {
        let mut cargo = projects.cargo(side, set, arguments);
        if build == Build::Edit {
            cargo.env("CARGO_INCREMENTAL", "1");
        }
        cargo
    };
    for side in SIDES {
        // Every set has the same dependencies, so the smallest builds them.
        measure(&mut cargo(side, if build == Build::Edit { set.name } else { "listenerset" }))?;
    }
    let mut runs = [Vec::new(), Vec::new()];
    for run in 1..=RUNS {
        for (side, runs) in SIDES.into_iter().zip(&mut runs) {
            if runs.iter().map(|usage: &Usage| usage.cpu_seconds).sum::<f64>() < PATIENCE {
                projects.edit(side, set.name, if build == Build::Edit { run } else { 0 })?;
                runs.push(measure(&mut cargo(side, set.name))?);
            }
        }
    }
    let medians = |figure: fn(&Usage) -> f64| runs.each_ref().map(|runs| median(runs.iter().map(figure)));
    row(&format!("{}: {label}, s", set.name), medians(|usage| usage.cpu_seconds));
    if build == Build::Debug {
        row(&format!("{}: compiler's peak memory, MB", set.name), medians(|usage| usage.peak_megabytes));
    }
    if build == Build::Release {
        let [kopium, crds] = SIDES.map(|side| stripped_megabytes(projects, side, set));
        row(&format!("{}: stripped binary, MB", set.name), [kopium?, crds?]);
    }
    Ok(())
}

fn stripped_megabytes(projects: &Projects, side: Side, set: &Set) -> Result<f64> {
    let stripped = projects.folder.join("stripped");
    measure(Command::new("strip").arg(projects.release_binary(side, set.name)).arg("-o").arg(&stripped))?;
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
    row("kube program: clean debug build with dependencies, s", [kopium?, crds?]);
    Ok(())
}
