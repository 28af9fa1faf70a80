//! The sets of CRDs that are compared.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

pub struct Set {
    pub name: &'static str,
    pub kinds: Vec<Kind>,
}

pub struct Kind {
    pub name: String,
    pub family: String,
    pub file: PathBuf,
    /// Whether its real objects are timed.
    pub is_timed: bool,
}

const LARGE: [&str; 4] = ["ApplicationSet", "ClusterPolicy", "SecretStore", "Cluster"];

pub fn all(shared: &Path) -> Result<Vec<Set>> {
    let index = shared.join("mirror/sources.json");
    let sources: Vec<Value> = serde_json::from_str(&fs::read_to_string(&index).context(index.display().to_string())?)?;
    let set = |name, belongs: &dyn Fn(&Kind) -> bool| Set {
        name,
        kinds: sources.iter().map(|source| Kind::of(source, shared)).filter(belongs).collect(),
    };
    Ok(vec![
        set("listenerset", &|kind| kind.family == "gateway" && kind.name == "ListenerSet"),
        set("certificate", &|kind| kind.name == "Certificate"),
        set("gateway", &|kind| kind.family == "gateway"),
        set("large", &|kind| LARGE.contains(&kind.name.as_str())),
    ])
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
