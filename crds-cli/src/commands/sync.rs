use anyhow::Result;
use crds_pins::Disagreement;

use crate::project::{Force, Project};
use crate::{Outcome, input, terminal};

/// Fetch what the lock names and the folder lacks, checking digests
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let folder = project.open_pinned()?;
        let transaction = folder.sync(&input::fetcher()?, self.force.edits())?;
        project.commit(&transaction)?;
        terminal::status("Synced", format_args!("{} fetched", terminal::count(transaction.written().count(), "file")));

        // A changed local source is `check`'s business: the folder is what the lock says.
        let mut left = folder.check()?;
        left.retain(|problem| matches!(problem, Disagreement::Edited(_) | Disagreement::NotLocked(..)));
        left.iter().for_each(terminal::note);
        Ok(Outcome::found_if(!left.is_empty()))
    }
}
