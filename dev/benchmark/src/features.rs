//! Builds and runs the program that times the features which kopium has no match for.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::command::{self, output};
use crate::projects::{FEATURES, Projects, Side};
use crate::run_time::accepted_objects;
use crate::sets::Set;

pub fn measure(projects: &Projects, sets: &[Set], objects: &Path) -> Result<()> {
    let kinds =
        sets.iter().flat_map(|set| &set.kinds).filter(|kind| kind.name == "HTTPRoute" || kind.name == "ClusterPolicy");
    let set = Set { name: FEATURES.to_owned(), kinds: kinds.cloned().collect() };
    for kind in &set.kinds {
        fs::write(projects.folder.join(format!("{}.jsonl", kind.name)), accepted_objects(kind, objects)?)?;
    }
    // `Optionable` can be implemented only in the crate that has the type, so the program includes it.
    let peers = "optionable = { version = \"0.17\", features = [\"kube5\"] }\nserde = { version = \"1\", features = [\"derive\"] }\n\
                 kube = { version = \"5.3\", default-features = false, features = [\"derive\"] }\n";
    projects.add(Side::Crds, FEATURES, &set, include_str!("../programs/features.rs"), &(projects.harness() + peers))?;
    command::measure(&mut projects.cargo(Side::Crds, FEATURES, &["build", "--release"]))?;
    print!("{}", output(Command::new(projects.release_binary(Side::Crds, FEATURES)).current_dir(&projects.folder))?);
    Ok(())
}
