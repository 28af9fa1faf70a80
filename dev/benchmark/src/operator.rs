//! A whole operator, with all its dependencies.

use std::fs;

use anyhow::Result;

use crate::builds::{Build, Builds, medians};
use crate::command::measure;
use crate::projects::{SERDE_DERIVE, SIDES, Side};
use crate::report::{heading, row};
use crate::sets::{Kind, Set};

/// Each operator reconciles its first kind. The others are children, beside three built-in kinds.
const OPERATORS: [(&str, &[(&str, &str)]); 2] = [
    ("operator_one_crd", &[("gateway", "ListenerSet")]),
    (
        "operator_four_crds",
        &[
            ("gateway", "HTTPRoute"),
            ("cert_manager", "Certificate"),
            ("external_secrets", "ExternalSecret"),
            ("postgresql", "Cluster"),
        ],
    ),
];

pub fn add(builds: &Builds<'_>, side: Side) -> Result<()> {
    let (main, own, features) = match side {
        Side::Kopium => {
            (include_str!("../programs/operator/kopium.rs"), SERDE_DERIVE.into(), &["runtime", "derive"][..])
        }
        Side::Crds => (include_str!("../programs/operator/crds.rs"), builds.projects.crds(&["kube"]), &["runtime"][..]),
    };
    let dependencies = format!(
        "{own}kube = {{ version = \"5.3\", features = {features:?} }}\n\
         futures = \"0.3\"\ntokio = {{ version = \"1\", features = [\"macros\", \"rt-multi-thread\"] }}\n"
    );
    for (name, kinds) in OPERATORS {
        let paths = Vec::from_iter(kinds.iter().map(|(_, kind)| format!("TYPES::{kind}")));
        let main = main.replace("OWNER", &paths[0]).replace("CHILDREN", &paths[1..].join(", "));
        let kinds = kinds.iter().map(|(family, kind)| Kind::find(family, kind)).collect::<Result<Vec<_>>>()?;
        builds.add(side, &Set::new(name, kinds), &main, &dependencies)?;
    }
    Ok(())
}

pub fn compare(builds: &Builds<'_>) -> Result<()> {
    let (workspace, target) = (&builds.projects.builds, builds.projects.folder.join("cold"));
    measure(&mut workspace.cargo(&["fetch"], &[""; 0]))?;
    heading("`cargo check` from an empty target folder, s");
    for (name, _) in OPERATORS {
        let mut runs = [Vec::new(), Vec::new()];
        for _ in 0..builds.repeats.unwrap_or(1) {
            for (side, runs) in SIDES.into_iter().zip(&mut runs) {
                target.exists().then(|| fs::remove_dir_all(&target)).transpose()?;
                let mut cargo = workspace.cargo(&["check"], &[side.package(name)]);
                runs.push(measure(cargo.env("CARGO_TARGET_DIR", &target).env_remove("CARGO_INCREMENTAL"))?);
            }
        }
        row(name, runs.map(|runs| medians(&runs).cpu_seconds));
    }
    fs::remove_dir_all(target)?;
    builds.compare(&OPERATORS.map(|(name, _)| name.to_owned()), Build::Edit)
}
