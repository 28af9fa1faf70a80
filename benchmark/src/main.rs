//! Measures crds against kopium, side by side, and prints Markdown tables.

mod builds;
mod command;
mod projects;
mod report;
mod run_time;
mod sets;

use std::path::Path;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::builds::Build;
use crate::projects::Projects;

/// Compares crds with kopium. Run it on an idle Linux machine; it needs ../shared.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// Only these sets of CRDs
    #[arg(long)]
    set: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Check,
    Debug,
    Release,
    Edit,
    Clean,
    RunTime,
}

fn main() -> Result<()> {
    let Arguments { parts, set } = Arguments::parse();
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let mut sets = sets::all(&checkout.join("../shared"))?;
    let projects = Projects::create(&checkout, &sets)?;
    sets.retain(|each| set.is_empty() || set.iter().any(|name| name == each.name));
    let wants = |part| parts.is_empty() || parts.contains(&part);

    report::heading("Building");
    let builds = [
        (Part::Check, Build::Check),
        (Part::Debug, Build::Debug),
        (Part::Release, Build::Release),
        (Part::Edit, Build::Edit),
    ];
    for set in &sets {
        for (_, build) in builds.into_iter().filter(|&(part, _)| wants(part)) {
            builds::compare(&projects, set, build)?;
        }
    }
    if wants(Part::Clean) {
        builds::compare_clean(&projects)?;
    }
    if wants(Part::RunTime) {
        run_time::compare(&projects, &sets, &checkout.join("../shared/objects"))?;
    }
    Ok(())
}
