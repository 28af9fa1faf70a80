use anyhow::Result;
use clap::ValueHint;
use crds_diff::Diff;

use crate::args::Format;
use crate::diff_report::DiffReport;
use crate::{Outcome, input, terminal};

/// Show what changed between two sets of CRDs. Exits 1 if it breaks Rust code or stored objects
#[derive(clap::Args)]
pub struct Args {
    /// A file, a folder, or any other source that `add` takes
    #[arg(value_hint = ValueHint::AnyPath)]
    old: String,

    /// The same, for the newer CRDs
    #[arg(value_hint = ValueHint::AnyPath)]
    new: String,

    /// JSON lists every path of each change
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let diff = Diff::between(input::crds(&[self.old], None)?, input::crds(&[self.new], None)?);
        match self.format {
            Format::Text => terminal::print(DiffReport(&diff))?,
            Format::Json => terminal::print_json(&DiffReport(&diff).to_json())?,
        }
        Ok(Outcome::found_if(diff.breaks().anything()))
    }
}
