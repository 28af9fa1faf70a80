use anyhow::Result;
use clap::ValueHint;
use crds_diff::Diff;

use crate::args::Format;
use crate::diff_report::DiffReport;
use crate::{Outcome, input, terminal};

const EXAMPLE: &str = "\
Example:
  git show main:config/pool.yaml | cargo crds diff - config/pool.yaml --fail-on stored-objects";

/// Show what changed between two sets of CRDs. Exits 1 if it breaks Rust code or stored objects
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// The older CRDs: a file, a folder, or any other source that `add` takes
    #[arg(value_hint = ValueHint::AnyPath)]
    old: String,

    /// The newer CRDs, from any such source
    #[arg(value_hint = ValueHint::AnyPath)]
    new: String,

    /// Which breaks make it exit 1. The report has them all
    #[arg(long, value_enum, value_name = "BREAK", default_value_t)]
    fail_on: FailOn,

    /// JSON lists every path of each change
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FailOn {
    #[default]
    Any,
    Rust,
    StoredObjects,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let diff = Diff::between(input::crds(&[self.old], None)?, input::crds(&[self.new], None)?);
        match self.format {
            Format::Text => terminal::print(DiffReport(&diff))?,
            Format::Json => terminal::print_json(&DiffReport(&diff).to_json())?,
        }
        Ok(Outcome::found_if(match self.fail_on {
            FailOn::Any => diff.breaks().anything(),
            FailOn::Rust => diff.breaks().rust(),
            FailOn::StoredObjects => diff.breaks().stored(),
        }))
    }
}
