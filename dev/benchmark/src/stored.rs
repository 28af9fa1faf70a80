//! Objects as a real server returns them, after a deployer has applied a manifest and a controller a status.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use crds_outside_data::Collection;
use crds_schema::Schema;
use serde_json::{Value, json};

use crate::command::measure;
use crate::projects::{Projects, write};
use crate::sets::Kind;

/// As many as the outside data has of each of its stored kinds, at most.
const MANIFESTS: usize = 100;

/// A file that tells the cluster harness what to apply.
pub struct Population(pub PathBuf);

impl Population {
    /// The manifests of the kind's own project.
    pub fn of(projects: &Projects, kind: &Kind) -> Result<Self> {
        let crd = kind.crd()?;
        let (version, mut definition) = (crd.preferred_version(), crd.json().clone());
        // The server would dial the webhook.
        definition["spec"]["conversion"] = json!({ "strategy": "None" });
        let scope = if crd.is_namespaced() { "/namespaces/default" } else { "" };
        let population = json!({
            "crd": definition,
            "collection": format!("/apis/{}{scope}/{}", version.api_version(), crd.plural()),
            "manifests": manifests(kind, &version.api_version())?,
            "condition": condition(&version.schema()).with_context(|| format!("{} has no conditions", kind.name))?,
        });
        Self::save(projects, &kind.name, &population)
    }

    pub fn save(projects: &Projects, name: &str, population: &Value) -> Result<Self> {
        let (saved, text) = (Self(projects.folder.join(format!("stored/{name}.json"))), population.to_string());
        if saved.stored().exists() && fs::read_to_string(&saved.0)? != text {
            fs::remove_file(saved.stored())?;
        }
        write(&saved.0, &text)?;
        Ok(saved)
    }

    /// The file in which [`store`] leaves its objects.
    pub fn stored(&self) -> PathBuf {
        self.0.with_extension("jsonl")
    }
}

/// Starts a server only if an earlier run hasn't stored them all.
pub fn store(projects: &Projects, populations: &[Population]) -> Result<()> {
    let missing = populations.iter().filter(|population| !population.stored().exists());
    let files: Vec<_> = missing.flat_map(|population| [population.0.clone(), population.stored()]).collect();
    if !files.is_empty() {
        let source = [("lib.rs", ""), ("main.rs", "fn main() { crds_cluster_harness::store() }\n")];
        let dependencies = projects.program_dependencies() + &projects.crds(&[]);
        projects.programs.add("store", &dependencies, &source.map(|(name, text)| (name.into(), text.into())))?;
        measure(&mut projects.programs.cargo(&["build", "--release"], &["store"]))?;
        measure(projects.with_cluster(&projects.programs.release_binary("store")).args(files))?;
    }
    Ok(())
}

fn manifests(kind: &Kind, api_version: &str) -> Result<Vec<Value>> {
    let records = Collection::ALL.into_iter().find_map(|collection| collection.accepted().remove(&kind.family));
    let mut manifests = Vec::new();
    for mut record in records.context("no manifests")? {
        let mut manifest = record.entry["object"].take();
        if manifest["kind"] == kind.name && manifest["apiVersion"] == api_version {
            keep(&mut manifest, |key| key != "status");
            keep(&mut manifest["metadata"], |key| key == "labels" || key == "annotations");
            manifests.push(manifest);
        }
    }
    manifests.truncate(MANIFESTS);
    Ok(manifests)
}

/// The condition that the stored objects of the outside data have, with the fields that this schema has.
fn condition(root: &Schema) -> Option<Value> {
    let schema = root.child("status")?.child("conditions")?.items.as_ref()?;
    let time = "2026-01-02T03:04:05Z";
    let mut condition = json!({
        "type": "Ready", "status": "True", "reason": "Reconciled",
        "observedGeneration": 1, "lastTransitionTime": time, "lastUpdateTime": time,
    });
    keep(&mut condition, |key| schema.property(key).is_some());
    Some(condition)
}

fn keep(object: &mut Value, is_kept: impl Fn(&str) -> bool) {
    if let Value::Object(fields) = object {
        fields.retain(|key, _| is_kept(key));
    }
}
