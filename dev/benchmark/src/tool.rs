//! `cargo crds` on the whole catalogue, and on large bundles.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use serde_json::Value;

use crate::projects::{Projects, write};
use crate::report::median;
use crate::{command, growth};

pub fn measure(projects: &Projects, shared: &Path) -> Result<()> {
    let (folder, program) = (projects.folder.join("tool"), projects.build_tool()?);
    let tool = |arguments: &str| {
        let mut tool = Command::new(&program);
        tool.arg("crds").args(arguments.split(' ')).current_dir(&folder).stderr(Stdio::null());
        // `validate` finds the manifests of versions that are no longer served.
        command::measure_with_exit_codes(tool.env("CRDS_MIRROR", shared.join("mirror")), &[0, 1])
    };
    for file in ["crds.toml", "crds.lock"] {
        write(
            &folder.join("pins").join(file),
            &fs::read_to_string(projects.checkout.join("crds/upstream").join(file))?,
        )?;
    }
    tool("--dir pins sync")?;

    // The two Gateway API channels define the same kinds, so `diff` and `validate` go family by family.
    let (mut diffs, mut validations) = (Vec::new(), Vec::new());
    for file in fs::read_dir(shared.join("objects"))? {
        let path = file?.path();
        let family = path.file_stem().unwrap_or_default().display();
        write(&folder.join(format!("{family}.yaml")), &accepted_manifests(&path)?)?;
        diffs.push(format!("diff pins/{family} pins/{family}"));
        validations.push(format!("validate --crd pins/{family} {family}.yaml"));
    }
    println!("\n| `cargo crds`, on 125 CRDs | CPU time, s |\n|---|--:|");
    let checks = vec!["--dir pins check".to_owned()];
    for (label, calls) in
        [("`check`", checks), ("`diff` with themselves", diffs), ("`validate`, 3,317 manifests", validations)]
    {
        let total = |_| calls.iter().map(|call| Ok(tool(call)?.cpu_seconds)).sum::<Result<f64>>();
        println!("| {label} | {:.2} |", median((0..5).map(total).collect::<Result<Vec<_>>>()?));
    }
    growth::measure(&program)
}

fn accepted_manifests(path: &Path) -> Result<String> {
    let mut manifests = String::new();
    for line in fs::read_to_string(path)?.lines() {
        let case: Value = serde_json::from_str(line)?;
        if case["accepted"] == true {
            manifests += &format!("---\n{}", crds_yaml::to_string(&case["object"])?);
        }
    }
    Ok(manifests)
}
