//! What the real server gives back for a pinned CRD is no drift from it.

use std::process::Command;
use std::{env, fs};

use super::search_path;
use crate::sandbox::{Run, Sandbox};

/// What `kubectl get crd -o yaml` would print once the files were installed. A dry run leaves other tests' CRDs alone.
fn as_stored(project: &Sandbox, folder: &str) -> String {
    let setting = |name| env::var(name).expect("run this under dev/scripts/with-cluster");
    let output = Command::new("kubectl")
        .args(["--server", &setting("CRDS_CLUSTER_URL"), "--token", &setting("CRDS_CLUSTER_TOKEN")])
        .args(["--certificate-authority", &setting("CRDS_CLUSTER_CA"), "apply", "--server-side", "--force-conflicts"])
        .args(["--dry-run=server", "--validate=false", "--output=json", "--recursive", "--filename"])
        .arg(project.path(folder))
        .env("PATH", search_path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_servers_copies_match_their_pins_and_not_another_release() {
    let project = Sandbox::new();
    let mirror = crds_outside_data::path("mirror");
    let run = |arguments: &str| Run::of(project.command(arguments).env("CRDS_MIRROR", &mirror));
    for family in ["gateway", "cert-manager", "cilium", "velero"] {
        run(&format!("add {family}")).exits(0);
    }
    let empty = "{type: object, required: [], title: '', nullable: false, minProperties: 0, \
                 properties: {a: {type: number, minimum: 1.0, default: 2.0, enum: [2.0]}}}";
    project.pipe(&crate::fixtures::crd_with("drift.example.com", "Widget", empty), "add own -").exits(0);
    fs::write(project.path("cluster.json"), as_stored(&project, "crds")).unwrap();
    run("check --against cluster.json").exits(0);

    run("--dir older add gateway@v1.4.1").exits(0).says("6 kinds");
    run("--dir older check --against cluster.json").exits(1).says("HTTPRoute.gateway.networking.k8s.io differs");
}
