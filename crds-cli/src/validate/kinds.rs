//! Finds the CRD of an object.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use crds_pins::Disagreement;
use crds_schema::{Crd, CrdSet, Version, VersionPriority};
use crds_validate::Validator;
use serde_json::Value;

use super::files::{self, File};
use super::near_miss::KnownKinds;
use crate::catalogue::Catalogue;
use crate::input;
use crate::project::Project;

pub struct Kinds {
    /// Each wins over the later ones, and has its advice for a kind that it defines twice. That is an
    /// error only once the two disagree about an object.
    sets: [(CrdSet, &'static str); 3],
    known: KnownKinds,
    found: HashMap<(String, String), Candidates>,
}

/// What each definition of a kind says of one version. There is at least one.
pub struct Candidates {
    pub lookups: Vec<Lookup>,
    /// Where there are several: their files, and what to do about it.
    pub conflict: Option<String>,
}

pub enum Lookup {
    Found {
        validator: Box<Validator>,
        deprecation: Option<String>,
        is_built_in: bool,
    },
    /// No server would know this `apiVersion` and `kind`.
    Wrong {
        field: &'static str,
        message: String,
    },
    NoCrd,
}

impl Kinds {
    pub fn load(project: &Project, sources: &[String], manifests: &[File]) -> Result<Self> {
        let (named, pinned) = (input::crd_set(sources)?, pinned(project)?);
        let definitions = manifests.iter().flat_map(definitions_in);
        let among_manifests = definitions.filter_map(|(json, file)| Some((usable(json)?, file))).collect();
        let sets = [
            (named, "name only one of them"),
            (among_manifests, "choose one with --crd, or leave one out with --exclude"),
            (pinned, "choose one with --crd"),
        ];
        let crds = sets.iter().flat_map(|(set, _)| set.members()).map(|member| &member.crd);
        let known = KnownKinds::new(crds, Catalogue::load()?.lock.pins().map(|pin| pin.defines.key()));
        Ok(Self { sets, known, found: HashMap::new() })
    }

    pub fn is_empty(&self) -> bool {
        self.sets.iter().all(|(set, _)| set.is_empty())
    }

    /// Whether there is a CRD that serves it.
    pub fn has(&mut self, api_version: &str, kind: &str) -> Result<bool> {
        Ok(self.find(api_version, kind)?.lookups.iter().any(|lookup| matches!(lookup, Lookup::Found { .. })))
    }

    pub fn find(&mut self, api_version: &str, kind: &str) -> Result<&Candidates> {
        let key = (api_version.to_owned(), kind.to_owned());
        if !self.found.contains_key(&key) {
            self.found.insert(key.clone(), self.look_up(api_version, kind)?);
        }
        Ok(&self.found[&key])
    }

    /// The definitions that [`Self::find`] has asked, in the same order.
    pub fn definitions(&self, group: &str, kind: &str) -> Vec<&Crd> {
        let members = self.sets.iter().map(|(set, _)| set.definitions(group, kind)).find(|it| !it.is_empty());
        members.into_iter().flatten().map(|member| &member.crd).collect()
    }

    fn look_up(&self, api_version: &str, kind: &str) -> Result<Candidates> {
        let (group, version) = split(api_version);
        for (set, advice) in &self.sets {
            let members = set.definitions(group, kind);
            if !members.is_empty() {
                let lookups = members.iter().map(|member| served(&member.crd, version)).collect::<Result<_>>()?;
                let conflict = set.get(group, kind).err().map(|conflict| format!("{conflict}; {advice}"));
                return Ok(Candidates { lookups, conflict });
            }
        }
        let mistake = self.known.mistake(api_version, kind);
        let lookup = mistake.map_or(Lookup::NoCrd, |(field, message)| Lookup::Wrong { field, message });
        Ok(Candidates { lookups: vec![lookup], conflict: None })
    }
}

/// The group and the version. The core group is the empty one.
pub fn split(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

fn served(crd: &Crd, name: &str) -> Result<Lookup> {
    let served: Vec<_> = crd.versions().into_iter().filter(|version| version.served).collect();
    let Some(rank) = served.iter().position(|version| version.name == name) else {
        // An OpenAPI document has one version of a group, and the server may have others.
        if crd.is_built_in()
            && !crd.group().is_empty()
            && !matches!(VersionPriority::of(name), VersionPriority::Other(_))
        {
            return Ok(Lookup::NoCrd);
        }
        let names: Vec<_> = served.iter().map(|version| version.name).collect();
        let message = format!(
            "this version is not served; {} serves: {}",
            if crd.is_built_in() { "Kubernetes" } else { "the CRD" },
            names.join(", ")
        );
        return Ok(Lookup::Wrong { field: "apiVersion", message });
    };
    let validator = Box::new(Validator::new(crd.json(), name).with_context(|| crd.name())?);
    Ok(Lookup::Found {
        validator,
        deprecation: deprecation(served[rank], &served[..rank]),
        is_built_in: !served[rank].is_judged_by_schema,
    })
}

fn deprecation(version: Version, newer: &[Version]) -> Option<String> {
    let advice = match (version.deprecation_warning(), newer.iter().find(|newer| !newer.deprecated)) {
        (Some(warning), _) => format!(": {warning}"),
        (None, Some(newer)) => format!("; use {}", newer.api_version()),
        (None, None) => String::new(),
    };
    version.deprecated.then(|| format!("this version is deprecated{advice}"))
}

/// An object whose pin is absent would be skipped, and so pass. That stops the command instead.
fn pinned(project: &Project) -> Result<CrdSet> {
    let dir = project.dir();
    let no_pins = || {
        // A mistyped `--dir` would let every object pass.
        ensure!(!project.is_named, "--dir {}: there is no such folder, or it holds no CRDs", dir.display());
        Ok(CrdSet::default())
    };
    if !dir.is_dir() {
        return no_pins();
    }
    let folder = project.open()?;
    if let Some(absent) = folder.absences()?.first() {
        bail!("{absent}");
    }
    if crds_schema::crd_files(dir)?.is_empty() {
        return no_pins();
    }
    // The dot keeps a folder's name from being read as another kind of source.
    let set = input::crd_set(&[Path::new(".").join(dir).display().to_string()])?;
    match folder.lock().pins().find(|pin| set.definitions(pin.defines.group(), pin.defines.kind()).is_empty()) {
        Some(pin) => bail!("{}", Disagreement::Edited(pin.path.clone())),
        None => Ok(set),
    }
}

/// Each with the name of its file. What cannot be read is reported when the file is checked.
fn definitions_in(file: &File) -> impl Iterator<Item = (Value, String)> {
    let text = file.text.as_deref().ok().filter(|text| text.contains(crds_schema::KIND));
    let documents = text.and_then(|text| files::parse(text).ok()).unwrap_or_default();
    let objects = documents.into_iter().flat_map(|document| crds_schema::objects(document.value));
    objects.filter(|(_, object)| object["kind"] == crds_schema::KIND).map(|(_, object)| (object, file.name.clone()))
}

/// A v1 definition stays as the server would get it. The loader upgrades an older one.
fn usable(definition: Value) -> Option<Crd> {
    if definition["apiVersion"] == crds_schema::V1 {
        Crd::from_json(definition).ok()
    } else {
        crds_schema::load(&definition.to_string()).ok()?.pop()
    }
}
