use anyhow::{Result, bail};
use clap::ValueHint;
use crds_pins::{Definition, Family, FamilyName};

use crate::catalogue::Catalogue;
use crate::project::{Force, Project, family_names};
use crate::{Outcome, input, terminal};

const EXAMPLES: &str = "\
Examples:
  cargo crds add gateway
  cargo crds add widgets github:OWNER/REPO@v1.2.0/config/crd/widgets.yaml
  cargo crds add widgets https://example.com/v1.2.0/install.yaml
  kubectl get crd -o yaml | cargo crds add cluster -";

/// Pin a family of the catalogue, or CRDs from anywhere else
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The family, which is also its subfolder. Alone, it names one of the catalogue
    name: String,

    /// A URL, github:OWNER/REPO@REF/PATH, a file, a folder, or - for standard input
    #[arg(value_name = "SOURCE", value_hint = ValueHint::AnyPath)]
    sources: Vec<String>,

    /// Record the files' licence, as an SPDX expression
    #[arg(long, value_name = "SPDX", requires = "sources", value_parser = Family::checked_license)]
    license: Option<String>,

    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let name: FamilyName = self.name.parse()?;
        let folder = project.open()?;
        let (license, definitions) = if self.sources.is_empty() {
            from_catalogue(&name)?
        } else {
            (self.license, input::definitions(&self.sources)?)
        };
        let kinds = terminal::count(definitions.len(), "kind");
        let terms = license.as_ref().map(|license| format!(", under {license}")).unwrap_or_default();
        project.commit(&folder.add(&name, license, definitions, self.force.edits())?)?;
        terminal::status("Pinned", format_args!("{name}: {kinds}{terms}"));
        Ok(Outcome::Clean)
    }
}

fn from_catalogue(name: &FamilyName) -> Result<(Option<String>, Vec<Definition>)> {
    let catalogue = Catalogue::load()?;
    let Some(family) = catalogue.manifest.families().get(name) else {
        bail!(
            "the catalogue has no `{name}`; give its sources after the name, or choose from: {}",
            family_names(&catalogue.manifest)
        );
    };
    Ok((family.license.clone(), input::fetcher()?.fetch_pinned(&catalogue.lock.family(name))?))
}
