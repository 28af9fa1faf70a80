//! Picks the kinds and versions that a call asks for.

use std::collections::BTreeMap;

use crds_schema::{Crd, Schema, Version, VersionPriority};

use crate::error::listed;
use crate::{Error, Options, Versions};

/// One version of one kind.
pub(crate) struct Root<'a> {
    pub crd: &'a Crd,
    /// The definition's place among those given, for errors.
    pub crd_index: usize,
    pub version: Version<'a>,
    pub schema: Schema<'a>,
    /// The version whose module it goes in, or `None` for the call site.
    pub module: Option<&'a str>,
}

/// Sorted by module and kind, so that nothing after this depends on the order of files.
pub(crate) fn roots<'a>(crds: &'a [Crd], options: &Options) -> Result<Vec<Root<'a>>, Error> {
    let crds = by_kind(crds, options.kinds.as_deref())?;
    let mut roots = Vec::new();
    for &(crd_index, crd) in &crds {
        for version in versions(crd_index, crd, &options.versions)? {
            let module = options.versions.has_modules().then_some(version.name);
            roots.push(Root { crd, crd_index, version, schema: version.schema(), module });
        }
    }
    if let Versions::Listed(wanted) = &options.versions
        && let Some(unknown) = wanted.iter().find(|name| roots.iter().all(|root| root.version.name != *name))
    {
        let known = listed(crds.iter().flat_map(|(_, crd)| crd.versions()).map(|version| version.name));
        return Err(Error::new([], format!("no kind has a version {unknown:?}; the versions are {known}")));
    }
    // The first kind names the types that it shares, and `SecretStore` reads better than `ClusterSecretStore`.
    roots.sort_by_key(|root| (root.module.map(|name| (VersionPriority::of(name), name)), root.crd.kind().len()));
    Ok(roots)
}

fn by_kind<'a>(crds: &'a [Crd], wanted: Option<&[String]>) -> Result<Vec<(usize, &'a Crd)>, Error> {
    if let Some(unknown) = wanted.into_iter().flatten().find(|kind| crds.iter().all(|crd| crd.kind() != *kind)) {
        let known = listed(crds.iter().map(Crd::kind));
        return Err(Error::new([], format!("there is no kind {unknown:?}; the kinds are {known}")));
    }
    let mut kinds = BTreeMap::new();
    for (index, crd) in crds.iter().enumerate() {
        let kind = crd.kind();
        if wanted.is_some_and(|wanted| wanted.iter().all(|name| name != kind)) {
            continue;
        }
        let &mut (first_index, first) = kinds.entry(kind).or_insert((index, crd));
        if first.group() != crd.group() {
            let groups = listed([first.group(), crd.group()]);
            let message =
                format!("two groups, {groups}, have a kind `{kind}`; give each a call in a module of its own");
            return Err(Error::new([first_index, index], message));
        }
        if first_index != index && !first.defines_the_same(crd) {
            let message = format!("there are two different definitions of `{kind}`; keep one of them");
            return Err(Error::new([first_index, index], message));
        }
    }
    Ok(kinds.into_values().collect())
}

fn versions<'a>(index: usize, crd: &'a Crd, wanted: &Versions) -> Result<Vec<Version<'a>>, Error> {
    match wanted {
        Versions::Preferred => Ok(vec![crd.preferred_version()]),
        Versions::All => Ok(crd.versions()),
        Versions::Listed(names) => {
            Ok(crd.versions().into_iter().filter(|version| names.iter().any(|name| name == version.name)).collect())
        }
        Versions::One(name) => crd.version(name).map(|version| vec![version]).ok_or_else(|| {
            let known = listed(crd.versions().iter().map(|version| version.name));
            Error::new([index], format!("`{}` has no version {name:?}; its versions are {known}", crd.kind()))
        }),
    }
}
