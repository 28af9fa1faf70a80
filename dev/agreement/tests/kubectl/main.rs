//! The real kubectl and our reader get the same generated files. No server is needed.

mod generate;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crds_yaml::{Scalars, read_documents};
use serde_json::Value;

const FILES: u64 = 5000;

/// The `value` of each object in a folder, by the object's name.
fn read_by_kubectl(folder: &Path) -> BTreeMap<String, Vec<Value>> {
    let programs = env::var_os("CRDS_CLUSTER_BIN").map(PathBuf::from).unwrap_or_default();
    let output = Command::new(programs.join("kubectl"))
        .args(["annotate", "--local", "--output=json", "read=true", "--filename"])
        .arg(folder)
        .env("KUBECONFIG", folder.join("no-cluster"))
        .output()
        .expect("kubectl must be on PATH, or in the folder that CRDS_CLUSTER_BIN names");
    assert!(output.status.success(), "{:.2000}", String::from_utf8_lossy(&output.stderr));
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for object in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let mut object = object.unwrap();
        let name = object["metadata"]["name"].as_str().unwrap().to_owned();
        values.entry(name).or_default().push(object["value"].take());
    }
    values
}

#[test]
fn generated_files_mean_the_same_to_kubectl() {
    let first_seed = env::var("CRDS_SEED").map_or(0, |seed| seed.parse::<u64>().unwrap()) * FILES;
    let folder = tempfile::tempdir().unwrap();
    let files = Vec::from_iter((first_seed..first_seed + FILES).map(|seed| {
        let name = format!("seed-{seed}");
        let text = generate::Generator::new(seed).file(&name);
        fs::write(folder.path().join(format!("{name}.yaml")), &text).unwrap();
        (name, text)
    }));
    let expected = read_by_kubectl(folder.path());
    for (name, text) in files {
        let documents = read_documents(&text, Scalars::Kubectl).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        let values = Vec::from_iter(documents.into_iter().map(|mut document| document.value["value"].take()));
        assert_eq!(values, expected[&name], "\n{text}");
    }
}
