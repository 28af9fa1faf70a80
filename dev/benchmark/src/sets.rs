//! The sets of CRDs that are compared.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

pub struct Set {
    pub name: String,
    pub kinds: Vec<Kind>,
}

#[derive(Clone)]
pub struct Kind {
    pub name: String,
    pub family: String,
    pub file: PathBuf,
    /// Whether its real objects are timed.
    pub is_timed: bool,
}

/// Every set has the same dependencies, so this one is built to get them.
pub const SMALLEST: &str = "listenerset";

const LARGE: [&str; 4] = ["ApplicationSet", "ClusterPolicy", "SecretStore", "Cluster"];

pub fn all(shared: &Path) -> Result<Vec<Set>> {
    let index = shared.join("mirror/sources.json");
    let sources: Vec<Value> = serde_json::from_str(&fs::read_to_string(&index).context(index.display().to_string())?)?;
    let set = |name: &str, belongs: &dyn Fn(&Kind) -> bool| Set {
        name: name.to_owned(),
        kinds: sources.iter().map(|source| Kind::of(source, shared)).filter(belongs).collect(),
    };
    Ok(vec![
        set(SMALLEST, &|kind| kind.family == "gateway" && kind.name == "ListenerSet"),
        set("certificate", &|kind| kind.name == "Certificate"),
        set("gateway", &|kind| kind.family == "gateway"),
        set("large", &|kind| LARGE.contains(&kind.name.as_str())),
    ])
}

/// Ten CRDs of other projects, drawn with a fixed seed, each a set of its own.
pub fn wild(shared: &Path) -> Result<Vec<Set>> {
    let mut files = wild_files(shared)?;
    fastrand::Rng::with_seed(1).shuffle(&mut files);
    let set = |file: PathBuf| {
        let name = crds_schema::load(&fs::read_to_string(&file)?)?[0].kind().to_owned();
        let set = format!("wild_{}", name.to_lowercase());
        Ok(Set { name: set, kinds: vec![Kind { name, family: String::new(), file, is_timed: false }] })
    };
    files.into_iter().take(10).map(set).collect()
}

pub fn wild_files(shared: &Path) -> Result<Vec<PathBuf>> {
    Ok(crds_schema::crd_files(&shared.join("wild"))?
        .into_iter()
        .filter(|file| !file.ends_with("sources.json"))
        .collect())
}

impl Kind {
    fn of(source: &Value, shared: &Path) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        // `GROUP/KIND VERSIONS`
        let name = text(&source["defines"][0]).split(['/', ' ']).nth(1).unwrap_or_default().to_owned();
        let path: PathBuf = ["repo", "ref", "path"].iter().map(|part| text(&source[part])).collect();
        Self {
            is_timed: LARGE.contains(&name.as_str()) || name == "HTTPRoute" || name == "Certificate",
            name,
            family: text(&source["family"]),
            file: shared.join("mirror").join(path),
        }
    }
}
