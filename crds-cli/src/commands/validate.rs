use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueHint;
use crds_pins::Fetcher;

use crate::args::Format;
use crate::project::Project;
use crate::validate::{Kinds, Report, check_file};
use crate::{Outcome, terminal};

/// Check manifests against their CRDs, as the API server would. Works offline
#[derive(clap::Args)]
pub struct Args {
    /// YAML or JSON files, folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE_OR_FOLDER", value_hint = ValueHint::AnyPath)]
    manifests: Vec<PathBuf>,

    /// More CRDs, which win over pinned ones: a file, a folder, or any other source that `add` takes
    #[arg(long = "crd", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    crds: Vec<String>,

    /// Fail on objects that there is no CRD for, built-in kinds too
    #[arg(long)]
    strict: bool,

    /// JSON is for programs
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let files = self.files()?;
        let mut kinds = Kinds::load(project, &self.crds)?;
        let mut report = Report::new(self.strict);
        for file in files {
            let (name, text) = if file == Path::new("-") {
                ("<stdin>".to_owned(), crds_yaml::decode(&Fetcher::read_stdin()?))
            } else {
                (file.display().to_string(), crds_yaml::read_text(&file))
            };
            check_file(&name, text, &mut kinds, &mut report)?;
        }
        // An empty pipe is more likely a failed `helm template` than a success.
        if report.is_empty() {
            bail!("found no objects to check");
        }
        match self.format {
            Format::Text => terminal::print(&report)?,
            Format::Json => terminal::print_json(&report.to_json())?,
        }
        report.summarize();
        Ok(Outcome::found_if(report.has_problems()))
    }

    fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.manifests {
            if path.is_dir() {
                files.extend(crds_schema::crd_files(path).with_context(|| path.display().to_string())?);
            } else {
                files.push(path.clone());
            }
        }
        Ok(files)
    }
}
