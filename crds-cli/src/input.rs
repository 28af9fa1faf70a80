//! From the sources named on a command line to CRDs.

use std::cell::LazyCell;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueHint;
use crds_pins::{ChartValues, Fetcher, Glob, Loaded, Source};
use crds_schema::{Crd, CrdSet};

use crate::terminal;

/// The options that reach helm. They become a part of the chart's source.
#[derive(clap::Args)]
#[command(next_help_heading = "Helm charts")]
pub struct ValueArgs {
    /// A value to render a chart with, such as crds.enabled=true. It is recorded in crds.toml
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// A file of such values. Its path is recorded
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    values: Vec<PathBuf>,

    /// The Kubernetes version to render a chart for
    #[arg(long, value_name = "VERSION")]
    kube_version: Option<String>,
}

impl From<ValueArgs> for ChartValues {
    fn from(ValueArgs { set, values, kube_version }: ValueArgs) -> Self {
        Self { set, files: values, kube_version }
    }
}

/// A fetcher that shows what it is fetching for as long as it lives.
pub fn fetcher() -> Result<Fetcher> {
    let spinner = LazyCell::new(terminal::spinner);
    let announce = move |source: &Source| {
        if !matches!(source, Source::File(_) | Source::Piped) {
            spinner.set_message(format!("Fetching {}", terminal::printable(source.describe())));
        }
    };
    Ok(Fetcher::online()?.announcing(announce))
}

/// What each source gives, to be pinned.
pub fn to_pin(arguments: &[String], values: &ChartValues, exclude: &[Glob]) -> Result<Vec<Loaded>> {
    let loaded = load(arguments, values, exclude)?;
    if loaded.iter().any(|loaded| loaded.source.has_credentials()) {
        terminal::note(
            "a URL's user, password and query are not stored, so `sync` cannot fetch these files; commit them",
        );
    }
    Ok(loaded)
}

/// The CRDs of every source, each with the name of its file.
pub fn crd_set(arguments: &[String]) -> Result<CrdSet> {
    let mut set = CrdSet::default();
    for (source, file) in load(arguments, &ChartValues::default(), &[])?.into_iter().flat_map(|loaded| loaded.files) {
        set.extend(file.into_crds().map(|crd| (crd, source.describe())));
    }
    Ok(set)
}

/// The one CRD of each kind that the sources have, or of each of `kinds`.
pub fn crds(arguments: &[String], kinds: Option<&[String]>) -> Result<Vec<Crd>> {
    Ok(crd_set(arguments)?.select(kinds)?.into_iter().map(|member| member.crd).collect())
}

fn load(arguments: &[String], values: &ChartValues, exclude: &[Glob]) -> Result<Vec<Loaded>> {
    // Clap is given no parser for these, since its messages would repeat a URL's credentials.
    let mut sources: Vec<Source> = arguments.iter().map(|argument| argument.parse()).collect::<Result<_, _>>()?;
    values.give_to(&mut sources)?;
    let fetcher = fetcher()?;
    Ok(sources.iter().map(|source| fetcher.load(source, exclude)).collect::<Result<_, _>>()?)
}
