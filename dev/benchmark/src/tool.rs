//! `cargo crds` on the whole catalogue, and on large bundles.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::Result;
use crds_outside_data::Collection;

use crate::projects::{Projects, write};
use crate::report::median;
use crate::{command, growth};

pub fn measure(projects: &Projects) -> Result<()> {
    let (folder, program) = (projects.folder.join("tool"), projects.build_tool()?);
    let tool = |arguments: &str| {
        let mut tool = Command::new(&program);
        tool.arg("crds").args(arguments.split(' ')).current_dir(&folder).stderr(Stdio::null());
        // `validate` finds the manifests of versions that are no longer served.
        command::measure_with_exit_codes(tool.env("CRDS_MIRROR", crds_outside_data::path("mirror")), &[0, 1])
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
    for (family, records) in Collection::BASE.accepted() {
        let manifests = records.iter().map(|record| crds_yaml::to_string(&record.entry["object"]));
        write(&folder.join(format!("{family}.yaml")), &manifests.collect::<Result<Vec<_>, _>>()?.join("---\n"))?;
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
