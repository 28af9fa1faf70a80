//! The answers that kube-apiserver 1.34.3 gave to real manifests, and real CRDs' patterns and rules.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crds_outside_data::{Collection, Record};
use crds_validate::Validator;
use serde_json::Value;

use crate::compare::{Answer, assert_none, disagreement, has_status_subresource, on_this_release};
use crate::corpus;

/// The server's reply lacks fields that the object's storage version doesn't have.
fn is_pruned_in_storage(record: &Record) -> bool {
    record.has_broken_reply() || record.is_of("cilium.io/v2alpha1", "CiliumBGPClusterConfig")
}

#[test]
fn every_object_gets_the_servers_answer() {
    assert_eq!(Collection::ALL.map(count_agreeing), [3_678, 1_576]);
}

fn count_agreeing(collection: Collection) -> usize {
    let (mut count, mut disagreements) = (0, Vec::new());
    for kind in corpus::kinds(collection) {
        let validator = Validator::new(&kind.crd, &kind.version).unwrap();
        let storage = storage_with_more_defaults(&kind);
        let has_status = has_status_subresource(&kind.crd, &kind.version);
        for record @ Record { place, entry, .. } in &kind.records {
            count += 1;
            let answer = match entry["causes"].as_array() {
                Some(causes) => Answer::Refused(causes.clone()),
                None => Answer::Accepted(entry["defaulted"].clone()),
            };
            let object = &entry["object"];
            let refusal = || on_this_release(validator.validate(object)).err().map(|violations| violations.to_string());
            let found = match (&answer, &storage) {
                _ if is_pruned_in_storage(record) => refusal(),
                (Answer::Accepted(_), Some(storage)) => refusal().or_else(|| {
                    let mut stored = object.clone();
                    storage.apply_defaults(&mut stored);
                    disagreement(&validator, &stored, None, &answer, has_status)
                }),
                _ => disagreement(&validator, object, None, &answer, has_status),
            };
            disagreements.extend(found.map(|found| format!("{place}: {found}")));
        }
    }
    assert_none(&disagreements);
    count
}

/// For the one kind whose replies have defaults that only its storage version declares.
fn storage_with_more_defaults(kind: &corpus::Kind) -> Option<Validator> {
    let is_it = kind.crd["spec"]["names"]["kind"] == "CompositeResourceDefinition" && kind.version == "v2";
    is_it.then(|| Validator::new(&kind.crd, "v1").unwrap())
}

#[test]
fn every_pattern_and_rule_of_the_catalogue_compiles() {
    let files = Collection::ALL.into_iter().flat_map(|collection| collection.files().into_values().flatten());
    assert_all_compile(files.flat_map(|file| corpus::load(&file)));
}

#[test]
fn every_pattern_and_rule_in_the_wild_compiles() {
    let files = crds_outside_data::yaml_files("wild");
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
