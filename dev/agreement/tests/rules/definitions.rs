//! The rules of new CRDs, against dry runs on the real server.

use std::collections::BTreeSet;

use regex::Regex;
use serde_json::{Value, json};

use super::{Sample, samples};
use crate::cases;
use crate::cluster::Cluster;
use crate::compare::{assert_none, installs};

const MAX_COST: u64 = 10_000_000;

/// Both must blame the same places, unless the server hangs up and so names none.
fn disagreement(cluster: &Cluster, crd: &Value) -> Option<String> {
    let (ours, theirs) = (installs(crd), cluster.try_definition(crd).err().unwrap_or_default());
    // The server names the schema of an only version by where v1beta1 had it.
    let as_written = |cause: &Value| {
        cause["field"].as_str().unwrap_or_default().replacen("spec.validation.", "spec.versions[0].schema.", 1)
    };
    let blamed: BTreeSet<_> = ours.as_ref().err().into_iter().flatten().map(|it| it.field.clone()).collect();
    let hung_up = theirs.first().is_some_and(|cause| cause["field"].is_null());
    let differs = if hung_up { ours.is_ok() } else { blamed != theirs.iter().map(as_written).collect() };
    differs.then(|| format!("we say {:?}\n  and the server {}", ours.map_err(|it| it.to_string()), Value::from(theirs)))
}

#[test]
fn the_table_of_definitions_agrees() {
    let cluster = Cluster::connect();
    let definitions = cases::rule_definitions::all();
    let found = definitions.iter().filter_map(|it| Some(format!("{}: {}", it.name, disagreement(&cluster, &it.crd)?)));
    assert_none(&found.collect::<Vec<_>>());
    assert!(definitions.iter().all(|it| installs(&it.crd).is_ok() == it.faults.is_empty()));
}

/// The rule on each of at most `count` values.
fn repeated(sample: &Sample, count: u64) -> Value {
    cases::crd_with_spec(
        json!({"type": "object", "maxProperties": count, "additionalProperties": sample.with(&sample.rule)}),
    )
}

/// Our estimate, read from the refusal of a rule that stands on so many values that any cost is too much.
/// `None` if the rule doesn't compile.
pub fn estimate(sample: &Sample) -> Option<u64> {
    let Err(violations) = installs(&repeated(sample, MAX_COST + 1)) else { return Some(0) };
    let figure = Regex::new(r"^its estimated cost (?:is (\d+)|has no bound)").unwrap();
    let cost = figure.captures(&violations[0].message)?.get(1).map_or(u64::MAX, |it| it.as_str().parse().unwrap());
    Some(cost / (MAX_COST + 1))
}

#[test]
fn types_and_estimates_agree() {
    let cluster = Cluster::connect();
    let (mut ill_typed, mut near_the_limit, mut disagreements) = (0, 0, Vec::new());
    let samples = samples();
    for sample in &samples {
        // The most values that we allow, and one more.
        let estimate = estimate(sample);
        let counts = match estimate {
            None => vec![1],
            Some(0) => vec![MAX_COST + 1],
            Some(cost) => vec![MAX_COST / cost, MAX_COST / cost + 1],
        };
        ill_typed += usize::from(estimate.is_none());
        near_the_limit += usize::from(estimate.is_some_and(|cost| cost < MAX_COST));
        let found = counts.into_iter().find_map(|count| disagreement(&cluster, &repeated(sample, count)));
        disagreements.extend(found.map(|found| format!("{}, estimated at {estimate:?}: {found}", sample.rule)));
    }
    println!("{} rules: {ill_typed} don't compile, {near_the_limit} tried on both sides of the limit", samples.len());
    assert_none(&disagreements);
    assert!(ill_typed > 0 && near_the_limit > samples.len() / 2);
}
