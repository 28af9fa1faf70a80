//! Measures crds against kopium, side by side, and prints Markdown tables.

mod builds;
mod command;
mod features;
mod growth;
mod projects;
mod report;
mod run_time;
mod scale;
mod sets;
mod tool;

use std::path::Path;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::builds::Build;
use crate::projects::Projects;

/// Compares crds with kopium. Run it on an idle Linux machine; it needs the outside data.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// Only these sets of CRDs
    #[arg(long)]
    set: Vec<String>,
}

// `RunTime` reuses the release programs, so it comes before anything that edits their source.
#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Check,
    Debug,
    Release,
    RunTime,
    Edit,
    Doc,
    Wild,
    Clean,
    Scale,
    Features,
    Tool,
}

fn main() -> Result<()> {
    let Arguments { parts, set } = Arguments::parse();
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let shared = crds_outside_data::path("");
    let (sets, wild) = (sets::all(&shared)?, sets::wild(&shared)?);
    let projects = Projects::create(&checkout, sets.iter().chain(&wild))?;
    let chosen: Vec<_> = sets.iter().filter(|each| set.is_empty() || set.contains(&each.name)).collect();
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        match part {
            Part::Check => builds::compare(&projects, &chosen, Build::Check)?,
            Part::Debug => builds::compare(&projects, &chosen, Build::Debug)?,
            Part::Release => builds::compare(&projects, &chosen, Build::Release)?,
            Part::Edit => builds::compare(&projects, &chosen, Build::Edit)?,
            Part::Doc => builds::compare(&projects, &chosen, Build::Doc)?,
            Part::Wild => builds::compare(&projects, &wild.iter().collect::<Vec<_>>(), Build::Check)?,
            Part::Clean => builds::compare_clean(&projects)?,
            Part::RunTime => run_time::compare(&projects, &chosen, &shared.join("objects"))?,
            Part::Scale => scale::measure(&projects, &shared)?,
            Part::Features => features::measure(&projects, &sets, &shared.join("objects"))?,
            Part::Tool => tool::measure(&projects, &shared)?,
        }
    }
    Ok(())
}
