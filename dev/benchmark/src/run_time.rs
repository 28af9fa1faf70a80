//! Speed and memory on real objects, measured by the release programs of both sides in turn.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::command::{measure, output};
use crate::projects::{Projects, SIDES};
use crate::report::{geometric_mean, heading, row};
use crate::sets::{Kind, Set};

const ROUNDS: usize = 5;

/// In the order that the harness prints them.
const FIGURES: [&str; 8] = [
    "Bytes held per object",
    "Reading an object, µs",
    "Writing an object, µs",
    "Cloning an object, µs",
    "Comparing an object, µs",
    "Printing an object with `Debug`, µs",
    "Reading 10,000 with `managedFields`, ms",
    "Writing 10,000 with `managedFields`, ms",
];

pub fn compare(projects: &Projects, sets: &[&Set], objects: &Path) -> Result<()> {
    let mut results = Vec::new();
    for set in sets {
        for kind in set.kinds.iter().filter(|kind| kind.is_timed) {
            for side in SIDES {
                measure(&mut projects.cargo(side, &set.name, &["build", "--release"]))?;
            }
            results.push((&kind.name, best_figures(projects, set, kind, objects)?));
        }
    }
    for (index, title) in FIGURES.iter().enumerate() {
        heading(title);
        let ratios: Vec<_> = results.iter().map(|(kind, sides)| row(kind, sides.map(|side| side[index]))).collect();
        geometric_mean("geometric mean", &ratios);
    }
    Ok(())
}

fn best_figures(projects: &Projects, set: &Set, kind: &Kind, objects: &Path) -> Result<[[f64; FIGURES.len()]; 2]> {
    let file = projects.folder.join(format!("{}.jsonl", kind.name));
    let program = |side, job| {
        output(Command::new(projects.release_binary(side, &set.name)).args([job, kind.name.as_str()]).arg(&file))
    };
    fs::write(&file, accepted_objects(kind, objects)?)?;
    for side in SIDES {
        // Only objects that both sides can read.
        fs::write(&file, program(side, "readable")?)?;
    }
    ensure!(fs::metadata(&file)?.len() > 0, "no {} that both sides read", kind.name);
    let mut best = [[f64::INFINITY; FIGURES.len()]; 2];
    for _ in 0..ROUNDS {
        for (side, best) in SIDES.into_iter().zip(&mut best) {
            for (best, figure) in best.iter_mut().zip(program(side, "measure")?.split_whitespace()) {
                *best = best.min(figure.parse()?);
            }
        }
    }
    Ok(best)
}

pub fn accepted_objects(kind: &Kind, objects: &Path) -> Result<String> {
    let path = objects.join(format!("{}.jsonl", kind.family));
    let mut lines = String::new();
    for line in fs::read_to_string(&path).context(path.display().to_string())?.lines() {
        let object = serde_json::from_str::<Value>(line)?["defaulted"].take();
        if object["kind"] == kind.name {
            lines += &format!("{object}\n");
        }
    }
    Ok(lines)
}
