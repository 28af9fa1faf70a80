//! From the sources named on a command line to CRDs.

use std::cell::LazyCell;
use std::path::Path;

use anyhow::{Context, Result, bail};
use crds_pins::{Definition, Error, Fetcher, Source};
use crds_schema::{Crd, LoadError};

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
    let definitions = read(arguments, Definition::split)?;
    if definitions.iter().any(|found| matches!(&found.source, Source::Url(url) if url.has_credentials())) {
        terminal::note("the URL's credentials are not stored; to fetch it again, give the whole URL again");
    }
    Ok(definitions)
}

/// The CRDs of every source, each with where it is from.
pub fn crds_with_origins(arguments: &[String]) -> Result<Vec<(String, Crd)>> {
    let with_origin = |source: &Source, bytes: &[u8]| {
        Ok(Definition::load(source, bytes)?.into_iter().map(|crd| (source.describe(), crd)).collect())
    };
    read(arguments, with_origin)
}

/// The CRDs of every source, one for each kind.
pub fn crds(arguments: &[String]) -> Result<Vec<Crd>> {
    let mut distinct: Vec<(String, Crd)> = Vec::new();
    for (origin, crd) in crds_with_origins(arguments)? {
        match distinct.iter().find(|(_, other)| (other.group(), other.kind()) == (crd.group(), crd.kind())) {
            None => distinct.push((origin, crd)),
            Some((_, other)) if *other == crd => {}
            Some((first, _)) => {
                bail!("{} has different definitions in {first} and {origin}; name only one of them", crd.kind())
            }
        }
    }
    Ok(distinct.into_iter().map(|(_, crd)| crd).collect())
}

pub fn crds_of(definitions: &[Definition]) -> Result<Vec<Crd>> {
    let mut crds = Vec::new();
    for definition in definitions {
        crds.extend(Definition::load(&definition.source, &definition.bytes)?);
    }
    Ok(crds)
}

type Parse<T> = fn(&Source, &[u8]) -> Result<Vec<T>, Error>;

fn read<T>(arguments: &[String], parse: Parse<T>) -> Result<Vec<T>> {
    // Clap is given no parser for these, since its messages would repeat a URL's credentials.
    let sources: Vec<Source> = arguments.iter().map(|argument| argument.parse()).collect::<Result<_, _>>()?;
    let fetcher = fetcher()?;
    let mut found = Vec::new();
    for source in &sources {
        found.extend(match source {
            Source::Piped => parse(source, &Fetcher::read_stdin()?)?,
            Source::File(path) if path.is_dir() => read_folder(path, &fetcher, parse)?,
            // The shell's `<(command)` names a pipe, which cannot be read again.
            Source::File(path) if !path.is_file() => parse(&Source::Piped, &fetcher.fetch(source)?)?,
            _ => parse(source, &fetcher.fetch(source)?)?,
        });
    }
    Ok(found)
}

fn read_folder<T>(folder: &Path, fetcher: &Fetcher, parse: Parse<T>) -> Result<Vec<T>> {
    let mut found = Vec::new();
    for file in crds_schema::crd_files(folder).with_context(|| folder.display().to_string())? {
        let source = Source::File(file);
        match parse(&source, &fetcher.fetch(&source)?) {
            // Such as a kustomization.yaml.
            Err(Error::Load { cause: LoadError::NoDefinition { .. }, .. }) => {}
            parsed => found.extend(parsed?),
        }
    }
    if found.is_empty() {
        bail!("no YAML or JSON file in {} holds a CustomResourceDefinition", folder.display());
    }
    Ok(found)
}
