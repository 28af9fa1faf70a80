//! How the cost of each `cargo crds` command grows with the number of CRDs.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::command;
use crate::projects::write;
use crate::report::median;

const SIZES: [usize; 2] = [500, 5000];

const COMMANDS: [&str; 6] = [
    "add many bundle.yaml",
    "check",
    "sync",
    "update many newer.yaml",
    "diff bundle.yaml newer.yaml",
    "validate objects.yaml",
];

pub fn measure(program: &Path) -> Result<()> {
    // In memory, since a disk's own CPU time for a new file grows with how many were just deleted.
    let folder = tempfile::tempdir_in("/dev/shm")?;
    let rounds = |size| (0..5).map(|_| round(program, folder.path(), size)).collect::<Result<Vec<_>>>();
    let [few, many] = [rounds(SIZES[0])?, rounds(SIZES[1])?];
    println!("\n| CPU time, s | {} CRDs | {} CRDs | ratio |\n|---|--:|--:|--:|", SIZES[0], SIZES[1]);
    for (index, arguments) in COMMANDS.iter().enumerate() {
        let [few, many] = [&few, &many].map(|rounds| median(rounds.iter().map(|times| times[index])));
        println!("| `{arguments}` | {few:.3} | {many:.3} | {:.1} |", many / few);
    }
    Ok(())
}

/// The time of each of the commands, in a new project.
fn round(program: &Path, folder: &Path, size: usize) -> Result<Vec<f64>> {
    let documents = |document: &dyn Fn(usize) -> String| String::from_iter((0..size).map(document));
    write(&folder.join("bundle.yaml"), &documents(&|index| crd(index, "")))?;
    write(&folder.join("newer.yaml"), &documents(&|index| crd(index, "note: {type: string}")))?;
    let object = |index| format!("---\n{{apiVersion: example.com/v1, kind: Kind{index}, metadata: {{name: a}}}}\n");
    write(&folder.join("objects.yaml"), &documents(&object))?;
    let pins = folder.join("pins");
    let time = |arguments: &&str| {
        if *arguments == "sync" {
            fs::remove_dir_all(pins.join("many"))?;
        }
        let mut tool = Command::new(program);
        tool.args(["--dir", "pins"]).args(arguments.split(' ')).current_dir(folder).stderr(Stdio::null());
        Ok(command::measure(&mut tool)?.cpu_seconds)
    };
    let times = COMMANDS.iter().map(time).collect();
    fs::remove_dir_all(&pins)?;
    times
}

fn crd(index: usize, more: &str) -> String {
    format!(
        "---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {{kind: Kind{index}, plural: kind{index}s}}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {{type: object, properties: {{size{index}: {{type: integer}}, {more}}}}}
"
    )
}
