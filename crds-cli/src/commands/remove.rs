use anyhow::Result;

use crate::project::{Force, Project, pinned_family};
use crate::{Outcome, input, terminal};

/// Unpin a family and delete its files
#[derive(clap::Args)]
pub struct Args {
    /// The family
    name: String,

    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let folder = project.open_pinned()?;
        let name = pinned_family(&folder, &self.name)?;
        project.commit(&folder.remove(&name, &input::fetcher()?, self.force.losses())?)?;
        terminal::status("Unpinned", name);
        Ok(Outcome::Clean)
    }
}
