//! How the macro's cost grows from the largest real CRD to one of ten times its size.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::builds::{Build, median_usage};
use crate::projects::{Projects, Side, write};
use crate::sets::{Kind, Set, wild_files};

pub fn measure(projects: &Projects, shared: &Path) -> Result<()> {
    let files = wild_files(shared)?.into_iter();
    let largest = files.max_by_key(|file| file.metadata().map_or(0, |file| file.len())).context("no CRDs")?;
    let crd = crds_schema::load(&fs::read_to_string(&largest)?)?.remove(0);
    println!("\n| {} | YAML, MB | `cargo check`, s | peak memory, MB |\n|---|--:|--:|--:|", crd.kind());
    for copies in [1, 10] {
        let mut json = crd.json().clone();
        for version in json["spec"]["versions"].as_array_mut().into_iter().flatten() {
            let root = &mut version["schema"]["openAPIV3Schema"]["properties"];
            let original = root.take();
            for (key, property) in original.as_object().into_iter().flatten().filter(|(key, _)| *key != "metadata") {
                (0..copies).for_each(|copy| root[format!("{key}{copy}")] = distinct_copy(property, copy));
            }
        }
        let (name, yaml) = (format!("scale{copies}"), crds_yaml::to_string(&json)?);
        let file = projects.folder.join(format!("{name}.yaml"));
        write(&file, &yaml)?;
        let kind = Kind { name: crd.kind().to_owned(), family: String::new(), file, is_timed: false };
        let set = Set { name, kinds: vec![kind] };
        projects.add(Side::Crds, &set.name, &set, "fn main() {}", &projects.harness())?;
        let usage = median_usage(projects, Side::Crds, &set.name, Build::Check)?;
        let size = yaml.len() as f64 / 1e6;
        println!("| {copies} × | {size:.1} | {:.2} | {:.0} |", usage.cpu_seconds, usage.peak_megabytes);
    }
    Ok(())
}

/// Each struct gets a field of this copy's own, or the copies would share all their types.
fn distinct_copy(schema: &Value, copy: usize) -> Value {
    let mut schema = schema.clone();
    for keyword in ["items", "additionalProperties"] {
        if let Some(child) = schema.get_mut(keyword) {
            *child = distinct_copy(child, copy);
        }
    }
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.values_mut().for_each(|child| *child = distinct_copy(child, copy));
        properties.insert(format!("copy{copy}"), serde_json::json!({ "type": "boolean" }));
    }
    schema
}
