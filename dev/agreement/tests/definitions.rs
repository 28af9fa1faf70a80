//! Our verdicts on CRDs themselves, against the server's dry runs. `CRDS_MUTATIONS` sets how many
//! mutants are tried, and `CRDS_SEED` which.

use std::path::{Path, PathBuf};

use crds_validate::whole_floats_to_integers;
use crds_yaml::Scalars;
use fastrand::Rng;
use serde_json::Value;

use crate::cases;
use crate::cluster::Cluster;
use crate::compare::{assert_none, installs};
use crate::live::setting;
use crate::mutate_crd::{has_rules, mutate};

/// Larger files are tried whole, but make no mutants, since each would take seconds.
const LARGEST_SEED_BYTES: u64 = 250_000;

#[test]
fn the_table_is_right() {
    let cluster = Cluster::connect();
    let wrong = cases::crds::all().into_iter().filter_map(|case| {
        let answer = cluster.try_definition(&case.crd);
        (answer.is_ok() != case.blamed.is_none()).then(|| format!("{} gets {answer:?}", case.change))
    });
    assert_none(&wrong.collect::<Vec<_>>());
}

#[test]
fn real_crds_agree() {
    let cluster = Cluster::connect();
    let mut tally = Tally::default();
    for file in files() {
        for crd in as_kubectl_sends(&file) {
            tally.add(&cluster, &crd, &file.display().to_string());
        }
    }
    println!("{} real CRDs; the server accepted {}", tally.tried, tally.accepted);
    assert_none(&[tally.false_passes, tally.false_refusals].concat());
    assert!(tally.accepted > 800);
}

#[test]
fn mutated_real_crds_agree() {
    let cluster = Cluster::connect();
    let mut rng = Rng::with_seed(setting("CRDS_SEED", 1));
    let small = files().into_iter().filter(|file| file.metadata().unwrap().len() <= LARGEST_SEED_BYTES);
    let (ruled, plain): (Vec<_>, Vec<_>) = small.flat_map(|file| as_kubectl_sends(&file)).partition(has_rules);
    let (mut tally, total) = (Tally::default(), setting("CRDS_MUTATIONS", 300));
    while tally.tried < total {
        let seeds = if rng.bool() { &ruled } else { &plain };
        let seed = rng.choice(seeds).unwrap();
        // `real_crds_agree` shows that the server refuses these too, and so it would most of their mutants.
        if installs(seed).is_err() {
            continue;
        }
        let mut crd = seed.clone();
        let changes: Vec<_> = (0..rng.choice([1, 1, 1, 2, 3]).unwrap()).map(|_| mutate(&mut crd, &mut rng)).collect();
        if crd != *seed {
            tally.add(&cluster, &crd, &format!("{} after {}", seed["metadata"]["name"], changes.join(" and ")));
        }
    }
    let Tally { tried, accepted, false_passes, false_refusals } = tally;
    println!("{tried} mutants of {} CRDs; the server accepted {accepted}", ruled.len() + plain.len());
    println!("we pass {} that it refuses, and refuse {} that it accepts", false_passes.len(), false_refusals.len());
    assert_none(&[false_passes, false_refusals].concat());
    assert!(accepted > tried / 10 && accepted < tried * 9 / 10, "the mutants must get both verdicts often");
}

#[derive(Default)]
struct Tally {
    tried: u64,
    accepted: u64,
    false_passes: Vec<String>,
    false_refusals: Vec<String>,
}

impl Tally {
    fn add(&mut self, cluster: &Cluster, crd: &Value, label: &str) {
        let answer = cluster.try_definition(crd);
        self.tried += 1;
        self.accepted += u64::from(answer.is_ok());
        match (answer, installs(crd)) {
            (Err(causes), Ok(())) => {
                self.false_passes.push(format!("{label}: we accept, but the server says {}", Value::from(causes)));
            }
            (Ok(()), Err(ours)) => self.false_refusals.push(format!("{label}: the server accepts, but we say: {ours}")),
            _ => {}
        }
    }
}

fn files() -> Vec<PathBuf> {
    ["mirror", "wild"].map(crds_outside_data::yaml_files).concat()
}

fn as_kubectl_sends(file: &Path) -> Vec<Value> {
    let text = crds_yaml::read_text(file).unwrap();
    let documents = crds_yaml::read_documents(&text, Scalars::Kubectl).unwrap().into_iter().map(|it| it.value);
    let mut crds: Vec<_> = documents.filter(|document| document["kind"] == "CustomResourceDefinition").collect();
    crds.iter_mut().for_each(whole_floats_to_integers);
    crds
}
