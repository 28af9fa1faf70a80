//! Measures crds against kopium, side by side, and prints Markdown tables.

mod builds;
mod command;
mod features;
mod growth;
mod kopium;
mod literals;
mod operator;
mod projects;
mod report;
mod run_time;
mod scale;
mod sets;
mod stored;
mod tool;
mod workspace;

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::builds::{Build, Builds};
use crate::projects::Projects;

/// Compares crds with kopium. Run it on an idle Linux machine.
///
/// It needs the outside data. `run-time`, `reflector` and `features` start an API server through
/// dev/scripts/with-cluster, and `features` needs helm.
#[derive(Parser)]
struct Arguments {
    /// What to measure [default: all but `profile`]
    parts: Vec<Part>,
    /// Build only these sets of CRDs
    #[arg(long, value_delimiter = ',', value_parser = sets::NAMES)]
    set: Vec<String>,
    /// Only these kinds, in `run-time`, `reflector` and `profile`
    #[arg(long, value_delimiter = ',', value_parser = run_time::kind_names())]
    kind: Vec<String>,
    /// How often each side is measured [default: fewer for a long build than for a short one]
    #[arg(long)]
    repeats: Option<NonZeroUsize>,
    /// How many objects the reflector holds
    #[arg(long, default_value_t = 10_000)]
    objects: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// `cargo check` of each set
    Check,
    /// A debug build
    Debug,
    /// A release build
    Release,
    /// `cargo check` after an edit
    Edit,
    /// `cargo doc`
    Doc,
    /// `cargo check` of ten CRDs of other projects, each in a crate of its own
    Wild,
    /// `cargo check` of a whole operator, from an empty target folder and after an edit
    Operator,
    /// The largest real CRD, and ten times that
    Scale,
    /// Speed and memory on stored objects
    RunTime,
    /// A reflector that lists and watches objects on a real server
    Reflector,
    /// What kopium has no match for, on small and tenfold inputs
    Features,
    /// `object!` against constructors and setters
    Literals,
    /// `cargo crds`
    Tool,
    /// Builds the programs of `run-time`, and shows how to repeat one operation under a profiler
    Profile,
}

fn main() -> Result<()> {
    let Arguments { mut parts, set, kind, repeats, objects } = Arguments::parse();
    if parts.is_empty() {
        parts.extend(Part::value_variants().iter().filter(|part| **part != Part::Profile));
    }
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    let projects = Projects::open(&checkout)?;
    let repeats = repeats.map(NonZeroUsize::get);
    let builds = || Builds::create(&projects, repeats);
    for part in parts {
        let start = Instant::now();
        match part {
            Part::Check => builds()?.compare_sets(&set, Build::Check)?,
            Part::Debug => builds()?.compare_sets(&set, Build::Debug)?,
            Part::Release => builds()?.compare_sets(&set, Build::Release)?,
            Part::Edit => builds()?.compare_sets(&set, Build::Edit)?,
            Part::Doc => builds()?.compare_sets(&set, Build::Doc)?,
            Part::Wild => builds()?.compare_wild()?,
            Part::Operator => operator::compare(&builds()?)?,
            Part::Scale => scale::measure(&builds()?)?,
            Part::RunTime => run_time::compare(&projects, &kind, repeats)?,
            Part::Reflector => run_time::compare_reflectors(&projects, &kind, objects, repeats)?,
            Part::Features => features::measure(&projects, repeats)?,
            Part::Literals => literals::measure(&projects, repeats)?,
            Part::Tool => tool::measure(&projects)?,
            Part::Profile => run_time::show_profile_commands(&projects, &kind)?,
        }
        eprintln!("\n{part:?} took {} s.", start.elapsed().as_secs());
    }
    Ok(())
}
