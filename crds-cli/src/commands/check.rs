use anyhow::Result;

use crate::project::Project;
use crate::{Outcome, terminal};

/// Fail if the files, the lock and the sources disagree. Works offline
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let folder = project.open_pinned()?;
        let problems = folder.check()?;
        for problem in &problems {
            terminal::print(format_args!("{}\n", terminal::printable(problem)))?;
        }
        let files = terminal::count(folder.lock().pins().count(), "pinned file");
        terminal::status("Checked", format_args!("{files}: {}", terminal::count(problems.len(), "problem")));
        Ok(Outcome::found_if(!problems.is_empty()))
    }
}
