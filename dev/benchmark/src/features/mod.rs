//! Times the features that kopium has no match for.

mod commands;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::command::{self, output};
use crate::projects::Projects;
use crate::sets::Kind;
use crate::stored::{Population, store};

const PACKAGE: &str = "features";

pub fn measure(projects: &Projects, repeats: Option<usize>) -> Result<()> {
    run_program(projects)?;
    commands::measure(projects, repeats.unwrap_or(3))
}

fn run_program(projects: &Projects) -> Result<()> {
    let deployments = json!({
        "collection": "/apis/apps/v1/namespaces/default/deployments",
        "manifests": [deployment(3), deployment(30)],
        "condition": { "type": "Available", "status": "True", "reason": "MinimumReplicasAvailable" },
    });
    let deployments = [Population::save(projects, "Deployment", &deployments)?];
    store(projects, &deployments)?;

    let (route, policy) = (Kind::find("gateway", "HTTPRoute")?, Kind::find("kyverno", "ClusterPolicy")?);
    let library = format!(
        "pub mod gateway {{ crds::crd_types!({:?}, versions = all); }}\n\
         pub mod kyverno {{ crds::crd_types!({:?}); }}\n\
         pub mod apps {{ crds::crd_types!({:?}, kinds = [\"Deployment\"]); }}\n",
        route.file,
        policy.file,
        apps_document()?,
    );
    let files = [
        ("lib.rs", library.as_str()),
        // `Optionable` can be implemented only in the crate that has the type, so it is a part of the program.
        ("kopium.rs", &projects.kopium_code(&route)?),
        ("main.rs", include_str!("../../programs/features/main.rs")),
        ("real.rs", include_str!("../../programs/features/real.rs")),
        ("tenfold.rs", include_str!("../../programs/features/tenfold.rs")),
    ];
    let dependencies = projects.program_dependencies()
        + &projects.crds(&["ord", "schemars", "validate", "yaml"])
        + "schemars = \"1\"\n"
        + "optionable = { version = \"0.17\", features = [\"kube5\"] }\n";
    projects.programs.add(PACKAGE, &dependencies, &files.map(|(name, text)| (name.into(), text.into())))?;
    command::measure(&mut projects.programs.cargo(&["build", "--release"], &[PACKAGE]))?;

    let mut program = Command::new(projects.programs.release_binary(PACKAGE));
    program.args(["stored/ClusterPolicy.jsonl", "stored/HTTPRoute.jsonl"].map(crds_outside_data::path));
    print!("{}", output(program.arg(deployments[0].stored()))?);
    Ok(())
}

fn apps_document() -> Result<PathBuf> {
    let mut files = crds_outside_data::indexed_files("popular/kubernetes.json").into_iter().map(|(_, file)| file);
    files.find(|file| file.ends_with("apps/v1.json")).context("no OpenAPI document of apps/v1")
}

/// Its lists are keyed, so its `managedFields` grow with it.
fn deployment(containers: u16) -> Value {
    let container = |index| {
        json!({
            "name": format!("shop-{index}"),
            "image": "registry.example.com/shop:1.2.0",
            "env": [{ "name": "MODE", "value": "fast" }, { "name": "ZONE", "value": "north" }],
            "ports": [{ "containerPort": 8000 + index }],
            "readinessProbe": { "httpGet": { "path": "/ready", "port": 8000 + index } },
            "resources": { "requests": { "cpu": "100m", "memory": "64Mi" } },
        })
    };
    let (labels, containers) = (json!({ "app": "shop" }), Value::from_iter((0..containers).map(container)));
    let template = json!({ "metadata": { "labels": labels }, "spec": { "containers": containers } });
    let spec = json!({ "replicas": 2, "selector": { "matchLabels": labels }, "template": template });
    json!({ "apiVersion": "apps/v1", "kind": "Deployment", "spec": spec })
}
