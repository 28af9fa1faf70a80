use anyhow::{Result, anyhow};
use clap::ValueHint;
use crds_diff::Diff;
use crds_pins::{FamilyName, Fetcher, Folder};
use crds_schema::{CrdSet, LoadError};

use crate::diff_report::DiffReport;
use crate::project::Project;
use crate::{Outcome, input, terminal};

/// Fail if the files, the lock and the sources disagree. Works offline
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kubectl get crd -o yaml | cargo crds check --against -")]
pub struct Args {
    /// Also compare the pinned kinds with a cluster's: - for standard input, or any other source
    #[arg(long, value_name = "SOURCE", value_hint = ValueHint::AnyPath)]
    against: Option<String>,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let folder = project.open_pinned()?;
        let cluster = self.against.map(clusters_crds).transpose()?;
        let disagreements = folder.check()?;
        disagreements.iter().try_for_each(terminal::print_line)?;
        let mut problems = disagreements.len();
        if let Some(cluster) = cluster {
            for name in folder.manifest().families().keys() {
                problems += print_drift(&folder, name, &cluster)?;
            }
        }
        let files = terminal::count(folder.lock().pins().count(), "pinned file");
        terminal::status("Checked", format_args!("{files}: {}", terminal::count(problems, "problem")));
        Ok(Outcome::found_if(problems > 0))
    }
}

/// A cluster with no CRDs gives an empty `List`. No text at all is more likely a kubectl that failed.
fn clusters_crds(source: String) -> Result<CrdSet> {
    input::crd_set(&[source]).or_else(|error| match error.downcast_ref() {
        Some(crds_pins::Error::Load { cause: LoadError::EmptyList, .. }) => Ok(CrdSet::default()),
        _ => Err(error),
    })
}

/// Prints how the cluster differs from one family, and returns in how many kinds.
fn print_drift(folder: &Folder, name: &FamilyName, cluster: &CrdSet) -> Result<usize> {
    let (mut missing, mut pinned, mut live) = (0, Vec::new(), Vec::new());
    let crds = folder.crds(&folder.lock().family(name), &Fetcher::offline()?)?;
    for crd in crds.into_iter().filter(|crd| !crd.is_built_in()) {
        let kind = format!("{name}: {}.{}", crd.kind(), crd.group());
        let Some(found) = cluster.get(crd.group(), crd.kind()).map_err(|conflict| anyhow!("{conflict}"))? else {
            terminal::print_line(format_args!("{kind} is missing from the cluster"))?;
            missing += 1;
            continue;
        };
        if let Some(path) = crd.first_difference(&found.crd) {
            terminal::print_line(format_args!("{kind} differs in the cluster, first at {path}"))?;
            pinned.push(crd);
            live.push(found.crd.clone());
        }
    }
    let differing = pinned.len();
    if differing > 0 {
        let diff = Diff::between(pinned, live);
        terminal::print(format_args!("\nFrom the pins of {name} to the cluster:\n{}", DiffReport(&diff)))?;
    }
    Ok(missing + differing)
}
