//! Finds the CRD of an object.

use std::collections::hash_map::{Entry, HashMap};
use std::path::Path;

use anyhow::{Context, Result, bail};
use crds_schema::Crd;
use crds_validate::Validator;

use crate::input;
use crate::project::Project;

pub struct Kinds {
    named: Vec<Crd>,
    /// With their files. Two families may pin one kind, which is an error only once it is needed.
    pinned: Vec<(String, Crd)>,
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
        let named = input::crds(sources)?;
        let dir = project.dir();
        let has_pins = dir.is_dir() && !crds_schema::crd_files(dir)?.is_empty();
        if !has_pins && named.is_empty() {
            bail!("there are no CRDs in {}; pin some with `cargo crds add`, or name them with --crd", dir.display());
        }
        // The dot keeps a folder's name from being read as another kind of source.
        let source = Path::new(".").join(dir).display().to_string();
        let pinned = if has_pins { input::crds_with_origins(&[source])? } else { Vec::new() };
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
            let mut all = self.named.iter().chain(self.pinned.iter().map(|(_, crd)| crd));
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

fn definition<'a>(named: &'a [Crd], pinned: &'a [(String, Crd)], group: &str, kind: &str) -> Result<Option<&'a Crd>> {
    let defines = |crd: &Crd| (crd.group(), crd.kind()) == (group, kind);
    if let Some(crd) = named.iter().find(|crd| defines(crd)) {
        return Ok(Some(crd));
    }
    let mut candidates = pinned.iter().filter(|(_, crd)| defines(crd));
    let Some((first, crd)) = candidates.next() else { return Ok(None) };
    if let Some((second, _)) = candidates.find(|(_, other)| other != crd) {
        bail!("{kind} has different definitions in {first} and {second}; choose one with --crd");
    }
    Ok(Some(crd))
}
