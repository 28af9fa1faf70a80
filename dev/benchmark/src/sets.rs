//! The sets of CRDs that are compared.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use crds_outside_data::Collection;
use crds_schema::Crd;
use serde_json::Value;

pub const NAMES: [&str; 9] =
    [SMALLEST, "certificate", "gateway", "large", "flux", "istio", "tekton", "thirty", "argo_workflows"];

/// Every set has the same dependencies, so this one is built to get them.
pub const SMALLEST: &str = "listenerset";

/// Unless they are asked for by name, the other sets get only `cargo check`.
pub const BUILT_IN_EVERY_WAY: [&str; 4] = [SMALLEST, "certificate", "gateway", "large"];

const LARGE: [&str; 4] = ["ApplicationSet", "ClusterPolicy", "SecretStore", "Cluster"];

/// The kinds of the wild draw for which kopium gives no type that compiles.
const BEYOND_KOPIUM: &[&str] = &["Analyzer", "Backup", "SupportBundle"];

pub struct Set {
    pub name: String,
    pub kinds: Vec<Kind>,
    pub calls: Calls,
}

/// How our side calls the macro. kopium's side always has a module for each kind.
#[derive(Clone, Copy)]
pub enum Calls {
    One,
    OneEach,
}

#[derive(Clone)]
pub struct Kind {
    pub name: String,
    pub family: String,
    pub file: PathBuf,
}

impl Set {
    pub fn new(name: &str, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { name: name.to_owned(), kinds: kinds.into_iter().collect(), calls: Calls::One }
    }

    pub fn named(name: &str) -> Result<Self> {
        let mut kinds = known_kinds(&[Collection::BASE])?;
        match name {
            SMALLEST => kinds = vec![Kind::find("gateway", "ListenerSet")?],
            "certificate" => kinds = vec![Kind::find("cert_manager", "Certificate")?],
            "large" => kinds.retain(|kind| LARGE.contains(&kind.name.as_str())),
            "thirty" => return Ok(Self { calls: Calls::OneEach, ..Self::new(name, wild_kinds(30, BEYOND_KOPIUM)?) }),
            family => {
                kinds.extend(known_kinds(&[Collection::POPULAR])?);
                kinds.retain(|kind| kind.family == family);
            }
        }
        Ok(Self::new(name, kinds))
    }
}

impl Kind {
    pub fn find(family: &str, name: &str) -> Result<Self> {
        let mut kinds = known_kinds(&Collection::ALL)?.into_iter();
        kinds.find(|kind| kind.family == family && kind.name == name).with_context(|| format!("no {name} in {family}"))
    }

    pub fn crd(&self) -> Result<Crd> {
        let crds = crds_schema::load(&fs::read_to_string(&self.file)?)?;
        crds.into_iter().find(|crd| crd.kind() == self.name).with_context(|| format!("no CRD of {}", self.name))
    }
}

fn known_kinds(collections: &[Collection]) -> Result<Vec<Kind>> {
    let mut kinds = Vec::new();
    for (source, file) in collections.iter().flat_map(|collection| collection.sources()) {
        for definition in source["defines"].as_array().into_iter().flatten() {
            // `GROUP/KIND VERSIONS`
            let name = text(definition).split(['/', ' ']).nth(1).context("a kind")?.to_owned();
            kinds.push(Kind { name, family: text(&source["family"]).to_owned(), file: file.clone() });
        }
    }
    Ok(kinds)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// CRDs of other projects, drawn with a fixed seed. No two have the same name.
pub fn wild_kinds(count: usize, skipped: &[&str]) -> Result<Vec<Kind>> {
    let mut files = crds_outside_data::yaml_files("wild");
    fastrand::Rng::with_seed(1).shuffle(&mut files);
    let (mut kinds, mut names) = (Vec::new(), BTreeSet::from_iter(skipped.iter().map(|name| name.to_string())));
    for file in files {
        let name = crds_schema::load(&fs::read_to_string(&file)?)?[0].kind().to_owned();
        if names.insert(name.clone()) {
            kinds.push(Kind { name, family: "wild".to_owned(), file });
        }
        if kinds.len() == count {
            break;
        }
    }
    Ok(kinds)
}
