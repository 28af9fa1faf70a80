//! From the sources named on a command line to CRDs.

use std::cell::LazyCell;

use anyhow::Result;
use crds_pins::{Definition, Fetcher, Source};
use crds_schema::{Crd, CrdFile, CrdSet};

use crate::terminal;

/// A fetcher that shows what it is fetching for as long as it lives.
pub fn fetcher() -> Result<Fetcher> {
    let spinner = LazyCell::new(terminal::spinner);
    let announce = move |source: &Source| {
        if matches!(source, Source::GitHub(_) | Source::Url(_)) {
            spinner.set_message(format!("Fetching {}", terminal::printable(source.describe())));
        }
    };
    Ok(Fetcher::online()?.announcing(announce))
}

/// The CRDs of every source, each as the file that would pin it.
pub fn definitions(arguments: &[String]) -> Result<Vec<Definition>> {
    let mut definitions = Vec::new();
    for (source, file) in files(arguments)? {
        definitions.extend(Definition::split(&source, file)?);
    }
    if definitions.iter().any(|found| matches!(&found.source, Source::Url(url) if url.has_credentials())) {
        terminal::note("the URL's credentials are not stored; to fetch it again, give the whole URL again");
    }
    Ok(definitions)
}

/// The CRDs of every source, each with the name of its file.
pub fn crd_set(arguments: &[String]) -> Result<CrdSet> {
    let mut set = CrdSet::default();
    for (source, file) in files(arguments)? {
        set.extend(file.into_crds().map(|crd| (crd, source.describe())));
    }
    Ok(set)
}

/// The one CRD of each kind that the sources have, or of each of `kinds`.
pub fn crds(arguments: &[String], kinds: Option<&[String]>) -> Result<Vec<Crd>> {
    Ok(crd_set(arguments)?.select(kinds)?.into_iter().map(|member| member.crd).collect())
}

fn files(arguments: &[String]) -> Result<Vec<(Source, CrdFile)>> {
    // Clap is given no parser for these, since its messages would repeat a URL's credentials.
    let sources: Vec<Source> = arguments.iter().map(|argument| argument.parse()).collect::<Result<_, _>>()?;
    let fetcher = fetcher()?;
    let mut files = Vec::new();
    for source in &sources {
        files.extend(fetcher.load(source)?);
    }
    Ok(files)
}
