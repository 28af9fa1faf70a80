//! Whole processes that apply 500 objects of seven kinds.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crds::prelude::*;
use crds::{Applier, Desired};
use kube::Client;
use kube::api::DynamicObject;

use crate::meter::median;
use crate::{app, create_namespace, delay};

const OBJECTS: usize = 500;

/// The children of enough Apps, without their owners.
pub fn objects(namespace: &str) -> Vec<DynamicObject> {
    let children = |index| serde_json::to_value(app_operator::children(&app(index).in_namespace(namespace))).unwrap();
    let objects = (0..).flat_map(|index| serde_json::from_value::<Vec<DynamicObject>>(children(index)).unwrap());
    let mut objects: Vec<_> = objects.take(OBJECTS).collect();
    objects.iter_mut().for_each(|object| object.metadata.owner_references = None);
    objects
}

/// Our side. It builds the objects, as a deployer in Rust does, or reads kubectl's file.
pub async fn deploy(namespace: &str, file: Option<&str>) {
    let read = |file| crds::from_yaml_documents(&std::fs::read_to_string(file).unwrap()).unwrap();
    let desired =
        Desired::named("shop").in_namespace(namespace).with_all(file.map_or_else(|| objects(namespace), read));
    Applier::new(Client::try_default().await.unwrap(), "deployer").apply(&desired).await.unwrap();
}

pub async fn compare(client: &Client) {
    let (folder, direct) = (tempfile::tempdir().unwrap(), std::env::var("KUBECONFIG").unwrap());
    let server = std::env::var("CRDS_CLUSTER_URL").unwrap().replace("https://", "");
    let delayed = folder.path().join("kubeconfig");
    std::fs::write(
        &delayed,
        std::fs::read_to_string(&direct).unwrap().replace(&server, &delay::start(server.clone()).await),
    )
    .unwrap();

    let run = async |side: Side, namespace: &str, kubeconfig: &Path| {
        create_namespace(client, namespace).await;
        let file = folder.path().join("objects.yaml");
        std::fs::write(&file, crds::to_yaml_documents(&objects(namespace)).unwrap()).unwrap();
        let mut command = side.command(namespace, &file);
        command.env("KUBECONFIG", kubeconfig).stdout(Stdio::null());
        let timed = move || {
            let start = Instant::now();
            assert!(command.status().unwrap().success());
            start.elapsed().as_secs_f64()
        };
        tokio::task::spawn_blocking(timed).await.unwrap()
    };
    let mut times = [const { Vec::new() }; 3];
    for round in 0..10 {
        for (side, namespace) in
            [(Side::Kubectl, "bench-kubectl"), (Side::Built, "bench-ours"), (Side::Read, "bench-ours")]
        {
            // The first round creates them.
            let seconds = run(side, namespace, Path::new(&direct)).await;
            times[side as usize].extend((round > 0).then_some(seconds));
        }
    }
    let [theirs, built, read] = times.map(median);
    println!("| {OBJECTS} unchanged objects | kubectl {theirs:.3} s | {built:.3} s | {:.1}x |", theirs / built);
    println!("| the same, read from kubectl's file | | {read:.3} s | {:.1}x |", theirs / read);

    let mut times = [const { Vec::new() }; 2];
    for round in 0..3 {
        for side in [Side::Kubectl, Side::Built] {
            times[side as usize].push(run(side, &format!("bench-new-{}-{round}", side as usize), &delayed).await);
        }
    }
    let [theirs, ours] = times.map(median);
    println!("| {OBJECTS} new objects, 10 ms away | kubectl {theirs:.2} s | {ours:.2} s | {:.1}x |", theirs / ours);
}

#[derive(Clone, Copy)]
enum Side {
    Kubectl,
    Built,
    Read,
}

impl Side {
    fn command(self, namespace: &str, file: &Path) -> Command {
        let mut command =
            Command::new(if let Self::Kubectl = self { "kubectl".into() } else { std::env::current_exe().unwrap() });
        match self {
            Self::Kubectl => (command.env("KUBECTL_APPLYSET", "true"))
                .args(["apply", "--server-side", "--prune", "--applyset=configmap/shop", "-n", namespace, "-f"])
                .arg(file),
            Self::Built => command.args(["deploy", namespace]),
            Self::Read => command.args(["deploy", namespace]).arg(file),
        };
        command
    }
}
