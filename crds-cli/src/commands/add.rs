use anyhow::{Result, bail};
use clap::ValueHint;
use crds_pins::{Family, FamilyName, Glob, Loaded, Pin, Source};
use crds_schema::names_kind;

use crate::catalogue::Catalogue;
use crate::input::ValueArgs;
use crate::project::{Force, Project, family_names, spelled_as_in};
use crate::{Outcome, input, terminal};

const EXAMPLES: &str = "\
Examples:
  cargo crds add gateway
  cargo crds add gateway@v1.4.1 --kinds Gateway,HTTPRoute
  cargo crds add widgets github:OWNER/REPO@v1.2.0/config/crd
  cargo crds add widgets https://github.com/OWNER/REPO/releases/download/v1.2.0/install.yaml
  cargo crds add widgets helm:https://charts.example.com/widgets@1.2.0 --set crds.enabled=true
  cargo crds add widgets oci://registry.example.com/charts/widgets@1.2.0
  kubectl get crd -o yaml | cargo crds add cluster -";

/// Pin a family of the catalogue, or CRDs from anywhere else
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The family, which is also its subfolder. Alone, it names one of the catalogue, perhaps as NAME@RELEASE
    name: String,

    /// A file, a folder, github:OWNER/REPO@REF/PATH, a URL, helm:CHART, oci://CHART, or - for standard input
    #[arg(value_name = "SOURCE", value_hint = ValueHint::AnyPath)]
    sources: Vec<String>,

    /// Only these kinds, each as KIND or KIND.GROUP. Updates keep to them
    #[arg(long, value_delimiter = ',')]
    kinds: Option<Vec<String>>,

    /// Leave out the files of a folder that match, such as `*-Preview.yaml`. Updates do so too
    #[arg(long, value_name = "GLOB", requires = "sources")]
    exclude: Vec<Glob>,

    /// Record the files' licence, as an SPDX expression
    #[arg(long, value_name = "SPDX", requires = "sources", value_parser = Family::checked_license)]
    license: Option<String>,

    #[command(flatten)]
    force: Force,

    #[command(flatten)]
    values: ValueArgs,
}

impl Args {
    pub fn run(self, project: &Project) -> Result<Outcome> {
        let (name, release) = self.name.split_once('@').map_or((&*self.name, None), |(name, it)| (name, Some(it)));
        let name: FamilyName = name.parse()?;
        if release.is_some() && !self.sources.is_empty() {
            bail!("NAME@RELEASE is for a family of the catalogue; a source names its own version");
        }
        let folder = project.open()?;
        let mut exclude = folder.manifest().families().get(&name).map(|it| it.exclude.clone()).unwrap_or_default();
        exclude.extend(self.exclude.iter().cloned());
        let loaded = input::to_pin(&self.sources, &self.values.into(), &exclude)?;
        if !self.exclude.is_empty() && !loaded.iter().any(Loaded::is_folder) {
            bail!("--exclude is for a source that is a folder, and there is none");
        }
        let (name, license, loaded) = if loaded.is_empty() {
            from_catalogue(&name, release, self.kinds.as_deref())?
        } else {
            (name, self.license, loaded)
        };
        let selection = folder.select(&name, loaded, self.kinds)?;
        let kinds = terminal::count(selection.definitions.len(), "kind");
        let terms = license.as_ref().map(|license| format!(", under {license}")).unwrap_or_default();
        let transaction = folder.add(&name, license, self.exclude, selection, self.force.losses())?;
        project.commit(&transaction)?;
        terminal::status("Pinned", format_args!("{name}: {kinds}{terms}"));
        if folder.manifest().families().contains_key(&name) && transaction.manifest().families()[&name].kinds.is_some()
        {
            terminal::note(format_args!(
                "`kinds` in crds.toml holds for all sources of {name}, so updates take no new kind from any of them"
            ));
        }
        Ok(Outcome::Clean)
    }
}

/// The family's name as the catalogue spells it, its licence, and its files.
fn from_catalogue(
    name: &FamilyName,
    release: Option<&str>,
    kinds: Option<&[String]>,
) -> Result<(FamilyName, Option<String>, Vec<Loaded>)> {
    let catalogue = Catalogue::load()?;
    let Some((name, family)) = spelled_as_in(&catalogue.manifest, name) else {
        bail!(
            "the catalogue has no `{name}`; give its sources after the name, or choose from: {}",
            family_names(&catalogue.manifest)
        );
    };
    let mut pins = catalogue.lock.family(name);
    let is_named = |pin: &Pin, kind: &String| names_kind(kind, pin.defines.group(), pin.defines.kind());
    // For a name that it does not know, all are fetched, so that the error can list them.
    if let Some(kinds) = kinds.filter(|kinds| kinds.iter().all(|kind| pins.iter().any(|pin| is_named(pin, kind)))) {
        pins.retain(|pin| kinds.iter().any(|kind| is_named(pin, kind)));
    }
    let is_at = |pin: &&Pin, release| matches!(&pin.source, Source::GitHub(path) if path.reference() == release);
    let loaded = match release.filter(|&release| !pins.iter().all(|pin| is_at(pin, release))) {
        Some(release) => at_another_release(&pins, release)?,
        None => input::fetcher()?.load_pinned(&pins)?,
    };
    Ok((name.clone(), family.license.clone(), loaded))
}

/// There are no digests for it, and it may lack some of the catalogue's files.
fn at_another_release(pins: &[&Pin], release: &str) -> Result<Vec<Loaded>> {
    let mut sources: Vec<_> = pins.iter().map(|pin| pin.source.clone()).collect();
    sources.sort();
    sources.dedup();
    let found = input::fetcher()?.load_at(&sources, release, &[])?;
    for (source, _) in &found.missing {
        terminal::note(format_args!("{source} does not exist, so it is not pinned"));
    }
    Ok(found.loaded)
}
