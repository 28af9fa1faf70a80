use anyhow::{Result, bail};
use crds_pins::Glob;
use crds_validate::KubeVersion;

use super::inputs::Inputs;
use crate::args::Format;
use crate::project::Project;
use crate::validate::{Check, Judge, Kinds, Report, files};
use crate::{Outcome, terminal};

/// Check manifests against their CRDs, and CRDs themselves, as the API server would. Works offline
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Leave out the files and folders that match, such as `testdata` or `**/*.values.yaml`
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,

    /// Don't check objects of these kinds, each given as KIND, KIND.GROUP or APIVERSION/KIND
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    skip: Vec<String>,

    /// Fail on objects that there is no CRD for, built-in kinds too
    #[arg(long)]
    strict: bool,

    /// Give the verdict of this release of Kubernetes, such as 1.36. Without it, every known release must accept
    #[arg(long, value_name = "VERSION")]
    kube_version: Option<KubeVersion>,

    /// JSON is for programs
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let mut report = Report::default();
        let files = files::read(&self.inputs.manifests, &self.exclude, &mut report)?;
        let kinds = Kinds::load(project, &self.inputs.crds, &files)?;
        let mut check =
            Check { kinds, skipped_kinds: &self.skip, is_strict: self.strict, kube_version: self.kube_version, report };
        files.iter().try_for_each(|file| check.file(file))?;
        let Check { kinds, report, .. } = check;
        // A problem may be why there are none, as when the only CRD is not valid YAML.
        if kinds.is_empty() && !report.has_problems() {
            let dir = project.dir().display();
            bail!("there are no CRDs in {dir}; pin some with `cargo crds add`, or name them with --crd");
        }
        // An empty pipe is more likely a failed `helm template` than a success.
        if report.is_empty() {
            report.list_skipped();
            bail!("found no objects to check");
        }
        match self.format {
            Format::Text => terminal::print(&report)?,
            Format::Json => terminal::print_json(&report.to_json())?,
        }
        report.summarize();
        Ok(Outcome::found_if(report.has_problems()))
    }
}
