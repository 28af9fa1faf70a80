//! How the macro's cost grows from the largest real CRD to one of ten times its size.

use std::fs;

use anyhow::{Context, Result};
use crds_schema::Crd;
use serde_json::Value;

use crate::builds::{Build, Builds, medians};
use crate::projects::{Side, write};
use crate::sets::{Kind, Set};

pub fn measure(builds: &Builds) -> Result<()> {
    let files = crds_outside_data::yaml_files("wild").into_iter();
    let largest = files.max_by_key(|file| file.metadata().map_or(0, |file| file.len())).context("no CRDs")?;
    let crd = crds_schema::load(&fs::read_to_string(&largest)?)?.remove(0);
    println!("\n| {} | YAML, MB | `cargo check`, s | peak memory, MB |\n|---|--:|--:|--:|", crd.kind());
    for copies in [1, 10] {
        let (name, yaml) = (format!("scale{copies}"), crds_yaml::to_string(&multiplied(&crd, copies))?);
        let file = builds.projects.folder.join(format!("{name}.yaml"));
        write(&file, &yaml)?;
        let set = Set::new(&name, [Kind { name: crd.kind().to_owned(), family: String::new(), file }]);
        builds.add(Side::Crds, &set, "fn main() {}", &(builds.projects.harness() + &builds.projects.crds(&[])))?;
        let [runs] = builds.runs([Side::Crds], &name, Build::Check);
        let (usage, size) = (medians(&runs?), yaml.len() as f64 / 1e6);
        println!("| {copies} × | {size:.1} | {:.2} | {:.0} |", usage.cpu_seconds, usage.peak_megabytes);
    }
    Ok(())
}

/// The definition with this many copies of each of its root's fields.
pub fn multiplied(crd: &Crd, copies: usize) -> Value {
    let mut json = crd.json().clone();
    for version in json["spec"]["versions"].as_array_mut().into_iter().flatten() {
        let root = &mut version["schema"]["openAPIV3Schema"]["properties"];
        let original = root.take();
        for (key, property) in original.as_object().into_iter().flatten().filter(|(key, _)| *key != "metadata") {
            (0..copies).for_each(|copy| root[format!("{key}{copy}")] = distinct_copy(property, copy));
        }
    }
    json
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
