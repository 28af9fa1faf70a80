use anyhow::{Result, bail};

use super::inputs::Inputs;
use crate::import::{Import, Role};
use crate::project::Project;
use crate::validate::{Judge, Kinds, Report, files};
use crate::{Outcome, terminal};

/// Print manifests as Rust code that builds them, with crds::object!. Works offline
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Build each kind's Patch, for server-side apply, in place of its Resource
    #[arg(long)]
    patch: bool,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let mut report = Report::default();
        let files = files::read(&self.inputs.manifests, &[], &mut report)?;
        let kinds = Kinds::load(project, &self.inputs.crds, &files)?;
        let mut import = Import::new(kinds, if self.patch { Role::Patch } else { Role::Resource }, report);
        files.iter().try_for_each(|file| import.file(file))?;
        let (code, report) = import.finish();
        report.list_skipped();
        if code.is_empty() && !report.has_problems() {
            bail!("found no objects to import");
        }
        terminal::print(code)?;
        report.tell_findings();
        Ok(Outcome::found_if(report.has_problems()))
    }
}
