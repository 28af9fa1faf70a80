//! Loading a family's sources, as they are or at another version, where some may no longer exist.

use std::collections::BTreeSet;

use super::{Fetcher, Loaded};
use crate::{Error, Glob, Invalid, Source};

/// What several sources gave.
#[derive(Default)]
pub struct Found {
    /// Those that exist.
    pub loaded: Vec<Loaded>,
    /// Those that do not, each with the error that says so.
    pub missing: Vec<(Source, Error)>,
}

impl Fetcher {
    pub(crate) fn load_all(&self, sources: impl IntoIterator<Item = Source>, exclude: &[Glob]) -> Result<Found, Error> {
        let mut found = Found::default();
        for source in sources {
            match self.load(&source, exclude) {
                Err(error) if error.is_not_found() => found.missing.push((source, error)),
                loaded => found.loaded.push(loaded?),
            }
        }
        Ok(found)
    }

    /// Loads the sources with those of one repository or chart moved to `version`.
    pub fn load_at(&self, sources: &[Source], version: &str, exclude: &[Glob]) -> Result<Found, Error> {
        let project = project_to_move(sources)?;
        let (moving, staying): (Vec<_>, Vec<_>) =
            sources.iter().partition(|it| it.project().as_ref() == Some(&project));
        let load = |sources: Vec<Source>| {
            let moved = sources.iter().map(|source| source.at(version)).collect::<Result<Vec<_>, Invalid>>();
            self.load_all(moved.map_err(Error::Version)?, exclude)
        };
        let mut found = load(moving.iter().copied().cloned().collect())?;
        // If nothing at all is there, the old ref may have had a slash, and the paths have its tail.
        let mut slashes = 1..;
        while found.loaded.is_empty()
            && let Some(sources) = slashes.next().and_then(|slashes| with_longer_ref(&moving, slashes))
        {
            let other = load(sources)?;
            if !other.loaded.is_empty() {
                found = other;
            }
        }
        if found.loaded.is_empty() {
            return Err(found.into_error());
        }
        let rest = self.load_all(staying.into_iter().cloned(), exclude)?;
        found.loaded.extend(rest.loaded);
        found.missing.extend(rest.missing);
        Ok(found)
    }
}

impl Found {
    /// For when nothing was found.
    pub(crate) fn into_error(self) -> Error {
        Error::NothingFound(self.missing.into_iter().next().map(|(_, first)| first.to_string()).unwrap_or_default())
    }
}

/// `github:` sources decide where there are any, so that another project's download may lie beside them.
fn project_to_move(sources: &[Source]) -> Result<String, Error> {
    let is_github = |source: &Source| matches!(source, Source::GitHub(_));
    let has_github = sources.iter().any(is_github);
    let deciding = sources.iter().filter(|source| !has_github || is_github(source));
    let mut projects: BTreeSet<_> = deciding.filter_map(Source::project).collect();
    let count = projects.len();
    projects.pop_first().filter(|_| count == 1).ok_or(Error::NotOneProject(count))
}

/// The sources, read with this many slashes in their ref, if that gives them all the same one.
fn with_longer_ref(sources: &[&Source], slashes: usize) -> Option<Vec<Source>> {
    let mut references = BTreeSet::new();
    let reread = |source: &&Source| {
        let Source::GitHub(path) = source else { return None };
        let reading = path.readings().nth(slashes)?;
        references.insert(reading.reference().to_owned());
        Some(Source::GitHub(reading))
    };
    let reread = sources.iter().map(reread).collect::<Option<_>>();
    reread.filter(|_| references.len() == 1)
}
