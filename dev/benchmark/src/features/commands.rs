//! The features that are timed as whole commands.

use std::fs;
use std::process::{Command, Stdio};

use anyhow::Result;
use crds_outside_data::Collection;
use crds_schema::Crd;

use super::apps_document;
use crate::builds::medians;
use crate::command::{self, Usage};
use crate::projects::{Projects, write};
use crate::report::figure;
use crate::scale::multiplied;
use crate::sets::Kind;

pub fn measure(projects: &Projects, repeats: usize) -> Result<()> {
    time_tool(projects, repeats)?;
    time_built_in_kinds(projects, repeats)
}

fn time_tool(projects: &Projects, repeats: usize) -> Result<()> {
    let tool = projects.build_tool()?;
    let (route, cluster) = (Kind::find("gateway", "HTTPRoute")?.crd()?, Kind::find("postgresql", "Cluster")?.crd()?);
    let folder = |copies: usize| projects.folder.join(format!("features/{copies}"));
    let records =
        Collection::BASE.accepted().into_iter().filter(|(family, _)| family == "gateway").flat_map(|(_, all)| all);
    let objects = records.map(|mut it| it.entry["object"].take()).filter(|it| it["kind"] == "HTTPRoute");
    let manifests = objects.map(|it| Ok(format!("---\n{}", crds_yaml::to_string(&it)?))).collect::<Result<Vec<_>>>()?;
    for copies in [1, 10] {
        let routes = (0..copies).map(|copy| renamed(&route, copy)).collect::<Result<String>>()?;
        write(&folder(copies).join("chart/templates/routes.yaml"), &routes)?;
        write(&folder(copies).join("chart/Chart.yaml"), "{apiVersion: v2, name: routes, version: 1.0.0}\n")?;
        write(&folder(copies).join("route.yaml"), &crds_yaml::to_string(route.json())?)?;
        write(
            &folder(copies).join("routes.yaml"),
            &manifests.iter().cycle().take(200 * copies).cloned().collect::<String>(),
        )?;
        write(&folder(copies).join("cluster.yaml"), &crds_yaml::to_string(&multiplied(&cluster, copies))?)?;
    }

    println!("\n| CPU time, s | small | tenfold | ratio |\n|---|--:|--:|--:|");
    // With `--strict`, a CRD that was skipped is a failure.
    for (label, program, arguments) in [
        ("`validate`, HTTPRoute CRDs", &*tool, "validate --strict chart/templates/routes.yaml"),
        ("`validate`, one Cluster CRD whose schema grows", &*tool, "validate --strict cluster.yaml"),
        ("`import`, 200 HTTPRoutes", &*tool, "import --crd route.yaml routes.yaml"),
        ("`add`, a chart with HTTPRoute CRDs", &*tool, "--dir pins add routes helm:chart"),
        ("`helm template` of that chart", "helm".as_ref(), "template chart"),
        ("`add`, the same CRDs in a file", &*tool, "--dir pins add routes chart/templates/routes.yaml"),
    ] {
        let seconds = |copies| -> Result<f64> {
            let (mut command, pins) = (Command::new(program), folder(copies).join("pins"));
            command.args(arguments.split(' ')).current_dir(folder(copies)).stderr(Stdio::null());
            let usage = median_usage(repeats, || {
                pins.exists().then(|| fs::remove_dir_all(&pins)).transpose()?;
                command::measure(&mut command)
            });
            Ok(usage?.cpu_seconds)
        };
        let (small, tenfold) = (seconds(1)?, seconds(10)?);
        println!("| {label} | {} | {} | {:.1} |", figure(small), figure(tenfold), tenfold / small);
    }
    Ok(())
}

/// A YAML document with the same schema for another kind.
fn renamed(crd: &Crd, copy: usize) -> Result<String> {
    let (mut json, plural) = (crd.json().clone(), format!("kind{copy}s"));
    json["metadata"]["name"] = format!("{plural}.{}", crd.group()).into();
    json["spec"]["names"] = serde_json::json!({ "kind": format!("Kind{copy}"), "plural": plural });
    Ok(format!("---\n{}", crds_yaml::to_string(&json)?))
}

fn time_built_in_kinds(projects: &Projects, repeats: usize) -> Result<()> {
    let library = |text: String| [("lib.rs".to_owned(), text)];
    let call = format!("crds::crd_types!({:?});\n", apps_document()?);
    projects.programs.add("apps", &projects.crds(&[]), &library(call))?;
    let catalogue = projects.dependency("crds-types", "crds-types", &["kubernetes"]);
    projects.programs.add("family", &catalogue, &library(String::new()))?;

    println!("\n| `cargo check` of built-in kinds | CPU time, s | peak memory, MB |\n|---|--:|--:|");
    for (label, package, rebuilt) in [
        ("the macro on apps/v1", "apps", "apps"),
        ("the family `kubernetes`, with the catalogue's build script", "family", "crds-types"),
    ] {
        let mut check = projects.programs.cargo(&["check"], &[package]);
        command::measure(check.env("CRDS_MIRROR", crds_outside_data::path("mirror")))?;
        let usage = median_usage(repeats, || {
            command::measure(&mut projects.programs.cargo(&["clean"], &[rebuilt]))?;
            command::measure(&mut check)
        })?;
        println!("| {label} | {} | {:.0} |", figure(usage.cpu_seconds), usage.peak_megabytes);
    }
    Ok(())
}

fn median_usage(repeats: usize, mut run: impl FnMut() -> Result<Usage>) -> Result<Usage> {
    Ok(medians(&(0..repeats).map(|_| run()).collect::<Result<Vec<_>>>()?))
}
