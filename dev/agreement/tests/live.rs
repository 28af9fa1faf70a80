//! Differential tests. `CRDS_MUTATIONS` sets how many objects each tries, and `CRDS_SEED` which.

use std::env;

use fastrand::Rng;
use serde_json::Value;

use crate::cluster::{Cluster, Installed};
use crate::compare::assert_none;
use crate::mutate::mutate;
use crate::{cases, corpus};

pub fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

#[test]
fn small_schemas_agree() {
    let cluster = Cluster::connect();
    let cases = cases::all();
    let installed: Vec<_> = cases.iter().map(|case| cluster.install(&case.crd, "v1")).collect();
    let mut disagreements = Vec::new();
    for (case, installed) in cases.iter().zip(&installed) {
        installed.wait_until_served();
        for trial in &case.trials {
            let outcome = match &trial.old {
                Some(old) => installed.update(&trial.object, old).expect("the old object can be stored"),
                None => installed.create(&trial.object),
            };
            if outcome.accepted != trial.accepted {
                disagreements.push(format!("{}: the table is wrong about {}", case.name, trial.object));
            }
            disagreements.extend(outcome.disagreement.map(|found| format!("{}: {found}", case.name)));
        }
    }
    println!("{} objects of {} schemas", cases.iter().map(|case| case.trials.len()).sum::<usize>(), cases.len());
    assert_none(&disagreements);

    let seeds = cases
        .iter()
        .zip(&installed)
        .map(|(case, installed)| (installed, case.trials.iter().map(|trial| &trial.object).collect()));
    compare_mutants(&seeds.collect::<Vec<_>>());
}

#[test]
fn small_schemas_agree_as_the_server_publishes_them() {
    let cluster = Cluster::connect();
    // The document has neither the paths of `scale` nor what a CRD adds to the schema of `metadata`.
    let unpublished = ["scale", "the schema restricts the name", "no rule runs below what a rule cannot see"];
    let cases: Vec<_> = cases::all().into_iter().filter(|case| !unpublished.contains(&case.name.as_str())).collect();
    let installed: Vec<_> = cases.iter().map(|case| cluster.install(&case.crd, "v1")).collect();
    let mut disagreements = Vec::new();
    for (case, mut installed) in cases.iter().zip(installed) {
        installed.wait_until_served();
        installed.judge_as_published();
        // The schema that it has there gives a null another default, with the same verdict.
        let has_null_metadata = |object: &Value| object.to_string().contains(r#""metadata":null"#);
        let creates = case.trials.iter().filter(|trial| trial.old.is_none() && !has_null_metadata(&trial.object));
        let found = creates.filter_map(|trial| installed.create(&trial.object).disagreement);
        disagreements.extend(found.map(|found| format!("{}: {found}", case.name)));
    }
    assert_none(&disagreements);
}

#[test]
fn the_cost_limit_agrees() {
    let cluster = Cluster::connect();
    for (crd, objects) in cases::at_the_cost_limit() {
        let installed = cluster.install(&crd, "v1");
        installed.wait_until_served();
        let outcomes = objects.map(|object| installed.create(&object)).map(|it| (it.accepted, it.disagreement));
        assert_eq!(outcomes, [(true, None), (false, None)]);
    }
}

#[test]
fn mutated_real_objects_agree() {
    let cluster = Cluster::connect();
    let kinds = corpus::kinds(crds_outside_data::Collection::BASE);
    let installed: Vec<_> = kinds.iter().map(|kind| cluster.install(&kind.crd, &kind.version)).collect();
    installed.iter().for_each(Installed::wait_until_served);
    // A kind is drawn by the root of its number of objects, so that rare ones get a share.
    let seeds = kinds.iter().zip(&installed).flat_map(|(kind, installed)| {
        let objects = kind.records.iter().map(|record| &record.entry["object"]).collect();
        vec![(installed, objects); kind.records.len().isqrt()]
    });
    compare_mutants(&seeds.collect::<Vec<_>>());
}

/// Half are creates. In an update the stored object may be a mutant too, which tries ratcheting.
fn compare_mutants(seeds: &[(&Installed, Vec<&Value>)]) {
    let mut rng = Rng::with_seed(setting("CRDS_SEED", 1));
    let total = setting("CRDS_MUTATIONS", 1_000);
    let (mut tried, mut updates, mut accepted, mut disagreements) = (0, 0, 0, Vec::new());
    while tried < total {
        let (installed, objects) = rng.choice(seeds).unwrap();
        let mut old = (*rng.choice(objects).unwrap()).clone();
        let is_update = tried % 2 == 1;
        for _ in 0..if is_update { rng.u8(..3) } else { 0 } {
            mutate(&mut old, installed.schema(), &mut rng);
        }
        let mut object = old.clone();
        for _ in 0..rng.choice([1, 1, 1, 2, 3]).unwrap() {
            mutate(&mut object, installed.schema(), &mut rng);
        }
        let outcome = if is_update { installed.update(&object, &old) } else { Some(installed.create(&object)) };
        if let Some(outcome) = outcome {
            tried += 1;
            updates += u64::from(is_update);
            accepted += u64::from(outcome.accepted);
            disagreements.extend(outcome.disagreement);
        }
    }
    println!("{tried} mutants, {updates} of them updates; the server accepted {accepted}");
    assert_none(&disagreements);
    assert!(accepted > 0 && accepted < tried, "the mutants must get both verdicts");
}
