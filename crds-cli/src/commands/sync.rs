use anyhow::Result;

use crate::project::{Force, Project};
use crate::{Outcome, input, terminal};

/// Bring the files to the lock, checking digests
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let folder = project.open_pinned()?;
        let (transaction, left) = folder.sync(&input::fetcher()?, self.force.losses())?;
        project.commit(&transaction)?;
        terminal::status("Synced", format_args!("{} fetched", terminal::count(transaction.written().count(), "file")));
        left.iter().for_each(terminal::note);
        Ok(Outcome::found_if(!left.is_empty()))
    }
}
