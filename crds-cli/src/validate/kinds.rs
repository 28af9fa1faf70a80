//! Finds the CRD of an object.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use crds_schema::{Crd, CrdSet};
use crds_validate::Validator;

use crate::input;
use crate::project::Project;

pub struct Kinds {
    named: CrdSet,
    /// Two families may pin one kind, which is an error only once it is needed.
    pinned: CrdSet,
    validators: HashMap<(String, String), Validator>,
}

pub enum Lookup<'a> {
    Found(&'a Validator),
    /// With the versions that are.
    NotServed(Vec<String>),
    /// With the kind that was meant.
    Misspelt(&'a str),
    NoCrd,
}

impl Kinds {
    pub fn load(project: &Project, sources: &[String]) -> Result<Self> {
        let named = input::crd_set(sources)?;
        let dir = project.dir();
        let has_pins = dir.is_dir() && !crds_schema::crd_files(dir)?.is_empty();
        if !has_pins && named.is_empty() {
            bail!("there are no CRDs in {}; pin some with `cargo crds add`, or name them with --crd", dir.display());
        }
        // The dot keeps a folder's name from being read as another kind of source.
        let source = Path::new(".").join(dir).display().to_string();
        let pinned = if has_pins { input::crd_set(&[source])? } else { CrdSet::default() };
        Ok(Self { named, pinned, validators: HashMap::new() })
    }

    pub fn find(&mut self, api_version: &str, kind: &str) -> Result<Lookup<'_>> {
        let vacancy = match self.validators.entry((api_version.to_owned(), kind.to_owned())) {
            Entry::Occupied(known) => return Ok(Lookup::Found(known.into_mut())),
            Entry::Vacant(vacancy) => vacancy,
        };
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let Some(crd) = definition(&self.named, &self.pinned, group, kind)? else {
            // Only case and punctuation: a kind that is merely close, as TCPRoute is to TLSRoute, may be real.
            let letters = |kind: &str| kind.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            let mut all = self.named.members().chain(self.pinned.members()).map(|member| &member.crd);
            let meant = all.find(|crd| crd.group() == group && letters(crd.kind()) == letters(kind));
            return Ok(meant.map_or(Lookup::NoCrd, |crd| Lookup::Misspelt(crd.kind())));
        };
        let served: Vec<_> = crd.versions().into_iter().filter(|it| it.served).map(|it| it.name.to_owned()).collect();
        if !served.iter().any(|name| name == version) {
            return Ok(Lookup::NotServed(served));
        }
        Ok(Lookup::Found(vacancy.insert(Validator::new(crd.json(), version).with_context(|| crd.name())?)))
    }
}

fn definition<'a>(named: &'a CrdSet, pinned: &'a CrdSet, group: &str, kind: &str) -> Result<Option<&'a Crd>> {
    let member = match named.get(group, kind).map_err(|conflict| anyhow!("{conflict}; name only one of them"))? {
        None => pinned.get(group, kind).map_err(|conflict| anyhow!("{conflict}; choose one with --crd"))?,
        named => named,
    };
    Ok(member.map(|member| &member.crd))
}
