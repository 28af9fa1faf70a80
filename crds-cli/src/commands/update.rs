use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use clap::ValueHint;
use crds_diff::Diff;
use crds_pins::{Definition, Error, FamilyName, Folder, Source};

use crate::catalogue::Catalogue;
use crate::diff_report::DiffReport;
use crate::project::{Force, Project, pinned_family};
use crate::{Outcome, input, terminal};

/// Re-pin a family, and print what changed
#[derive(clap::Args)]
pub struct Args {
    /// The family
    name: String,

    /// Its new sources, in place of those in crds.toml
    #[arg(value_name = "SOURCE", value_hint = ValueHint::AnyPath, conflicts_with_all = ["to", "drop_missing"])]
    sources: Vec<String>,

    /// Move its github: sources to this tag, branch or commit
    #[arg(long, value_name = "REF")]
    to: Option<String>,

    /// Unpin the sources that no longer exist, instead of failing
    #[arg(long)]
    drop_missing: bool,

    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let folder = project.open_pinned()?;
        let name = pinned_family(&folder, &self.name)?;
        let new =
            if self.sources.is_empty() { self.refetch(&folder, &name)? } else { input::definitions(&self.sources)? };
        let crds = |definitions: &[Definition]| Vec::from_iter(definitions.iter().map(|found| found.crd.clone()));
        let old = folder.definitions(&folder.lock().family(&name), &input::fetcher()?);
        let diff = old.map(|old| Diff::between(crds(&old), crds(&new)));
        let offered = unpinned_in_catalogue(&name, &new)?;
        project.commit(&folder.replace(&name, new, self.force.edits())?)?;
        terminal::status("Updated", &name);
        match diff {
            Ok(diff) => terminal::print(DiffReport(&diff))?,
            Err(_) => terminal::note(
                "there is no diff, since the files that were pinned are neither on disk nor at their source",
            ),
        }
        if !offered.is_empty() {
            terminal::note(format_args!(
                "this release also has {}; `cargo crds add {name}` pins the rest",
                offered.join(", ")
            ));
        }
        Ok(Outcome::Clean)
    }

    fn refetch(&self, folder: &Folder, name: &FamilyName) -> Result<Vec<Definition>> {
        let family = folder.manifest().families().get(name);
        let listed = &family
            .with_context(|| format!("crds.toml has no `{name}`; `cargo crds remove {name}` unpins it"))?
            .sources;
        let sources = match &self.to {
            Some(reference) => moved(listed, reference, name)?,
            None => listed.clone(),
        };
        let fetcher = input::fetcher()?;
        let (mut definitions, mut missing) = (Vec::new(), Vec::new());
        for source in sources.iter().map(|source| folder.locate(source)) {
            if source == Source::Piped {
                let mut piped = folder.lock().family(name);
                piped.retain(|pin| pin.source == Source::Piped);
                definitions.extend(folder.definitions(&piped, &fetcher)?);
                terminal::note(format_args!(
                    "piped CRDs stay as they are; pipe new ones to `cargo crds update {name} -`"
                ));
                continue;
            }
            match fetcher.fetch(&source) {
                Err(error) if is_not_found(&error) => missing.push(error.to_string()),
                bytes => definitions.extend(Definition::parse(&source, bytes?)?),
            }
        }
        match (missing.first(), definitions.is_empty()) {
            (None, true) => bail!("crds.toml lists no source for `{name}`; `cargo crds remove {name}` unpins it"),
            (Some(first), true) => bail!("{first}\nNone of the family's sources was found."),
            (Some(_), false) if !self.drop_missing => {
                bail!(
                    "{}\nPass --drop-missing to unpin these, or give the new sources after the name.",
                    missing.join("\n")
                )
            }
            _ => Ok(definitions),
        }
    }
}

fn is_not_found(error: &Error) -> bool {
    matches!(error, Error::Fetch { cause, .. } if cause.is_not_found())
}

fn moved(sources: &[Source], reference: &str, name: &FamilyName) -> Result<Vec<Source>> {
    let mut repositories = BTreeSet::new();
    let mut moved = sources.to_vec();
    for source in &mut moved {
        if let Source::GitHub(file) = source {
            repositories.insert(file.repository().to_owned());
            *file = file.at(reference)?;
        }
    }
    if repositories.len() != 1 {
        bail!(
            "--to needs the github: sources of one repository, and `{name}` has those of {}; \
             give the new sources instead: `cargo crds update {name} SOURCE...`",
            repositories.len()
        );
    }
    Ok(moved)
}

/// A source names a file, so a release's new files would go unnoticed. The catalogue knows some.
fn unpinned_in_catalogue(name: &FamilyName, pinned: &[Definition]) -> Result<Vec<String>> {
    let catalogue = Catalogue::load()?;
    let mut offered = catalogue.lock.family(name);
    if !pinned.iter().all(|definition| offered.iter().any(|pin| pin.source == definition.source)) {
        return Ok(Vec::new());
    }
    offered.retain(|pin| pinned.iter().all(|definition| definition.source != pin.source));
    Ok(offered.iter().map(|pin| pin.defines.kind().to_owned()).collect())
}
