//! The answers that kube-apiserver 1.34.3 gave to real manifests, and real CRDs' patterns and rules.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crds_validate::Validator;
use serde_json::Value;

use crate::compare::{Answer, assert_none, disagreement, has_status_subresource};
use crate::corpus;

/// The server's reply lacks fields that these objects' storage version doesn't have.
const PRUNED_IN_STORAGE: [&str; 2] = ["cilium.jsonl:16", "cilium.jsonl:17"];

#[test]
fn every_object_gets_the_servers_answer() {
    let (mut count, mut disagreements) = (0, Vec::new());
    for kind in corpus::kinds() {
        let validator = Validator::new(&kind.crd, &kind.version).unwrap();
        let has_status = has_status_subresource(&kind.crd, &kind.version);
        for corpus::Record { place, entry } in &kind.records {
            count += 1;
            let answer = match entry["causes"].as_array() {
                Some(causes) => Answer::Refused(causes.clone()),
                None => Answer::Accepted(entry["defaulted"].clone()),
            };
            let found = if PRUNED_IN_STORAGE.contains(&place.as_str()) {
                validator.validate(&entry["object"]).err().map(|violations| violations.to_string())
            } else {
                disagreement(&validator, &entry["object"], None, &answer, has_status)
            };
            disagreements.extend(found.map(|found| format!("{place}: {found}")));
        }
    }
    assert_none(&disagreements);
    assert_eq!(count, 3_678);
}

#[test]
fn every_pattern_and_rule_of_the_catalogue_compiles() {
    assert_all_compile(corpus::catalogue().into_values().flatten());
}

#[test]
fn every_pattern_and_rule_in_the_wild_compiles() {
    let files = files_below(&crds_outside_data::path("wild"));
    let has_constraints = |file: &&PathBuf| {
        let text = fs::read_to_string(file).unwrap();
        text.contains("pattern") || text.contains("x-kubernetes-validations")
    };
    assert_all_compile(files.iter().filter(has_constraints).flat_map(|file| corpus::load(file)));
}

fn assert_all_compile(crds: impl Iterator<Item = Value>) {
    let mut errors = BTreeMap::new();
    for crd in crds {
        for version in crd["spec"]["versions"].as_array().unwrap() {
            let validator = Validator::new(&crd, version["name"].as_str().unwrap()).unwrap();
            errors.extend(validator.constraints().map(|it| (it.source.to_owned(), it.error.map(str::to_owned))));
        }
    }
    let count = errors.len();
    errors.retain(|_, error| error.is_some());
    println!("{} of {count} distinct patterns and rules compile", count - errors.len());
    assert!(count > 100 && errors.is_empty(), "{errors:#?}");
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "yaml")).collect()
}
