//! Picks the versions that a call asks for.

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
    let crds = by_kind(crds)?;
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

/// A kind names its types, so one call has room for one kind of each name.
fn by_kind(crds: &[Crd]) -> Result<Vec<(usize, &Crd)>, Error> {
    let mut kinds = BTreeMap::new();
    for (index, crd) in crds.iter().enumerate() {
        let kind = crd.kind();
        if let Some((first_index, first)) = kinds.insert(kind, (index, crd)) {
            let groups = listed([first.group(), crd.group()]);
            let message = format!(
                "two groups, {groups}, have a kind `{kind}`; pick one with `kinds = [\"{kind}.{}\"]`, \
                 and give the other a call in a module of its own",
                first.group()
            );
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
