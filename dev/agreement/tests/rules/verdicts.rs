//! Small schemas and values, each with the verdict that kube-apiserver 1.34.3 gave.

use crds_validate::{Reason, Validator};
use serde_json::{Value, json};

use crate::cases;
use crate::cluster::Cluster;
use crate::compare::{assert_none, installs, on_this_release};

fn records() -> Vec<Value> {
    crds_outside_data::read("suites/verdicts.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The reason for which the manual says that we refuse what the server accepts.
fn exception(record: &Value) -> Option<Reason> {
    let rule =
        record["schema"]["x-kubernetes-validations"][0]["rule"].as_str().filter(|_| record["accepted"] == true)?;
    let quotes_the_server =
        rule.contains(".validate(") && ["regex used for", "invalid base64"].iter().any(|it| rule.contains(it));
    let has_too_long_a_quantity = rule.contains("quantity(") && rule.contains(&"9".repeat(30));
    quotes_the_server.then_some(Reason::Invalid).or(has_too_long_a_quantity.then_some(Reason::NotChecked))
}

pub fn agreed_records() -> impl Iterator<Item = Value> {
    records().into_iter().filter(|record| exception(record).is_none())
}

#[test]
fn the_suites_of_other_projects_get_the_servers_verdict() {
    let (records, mut disagreements) = (records(), Vec::new());
    for record in &records {
        let crd = cases::crd_with_spec(record["schema"].clone());
        let verdict = Validator::new(&crd, "v1").unwrap().validate(&cases::thing(json!({"spec": record["spec"]})));
        let verdict = on_this_release(verdict);
        let is_expected = match (exception(record), &verdict) {
            (None, _) => record["accepted"] == verdict.is_ok(),
            (Some(reason), Err(ours)) => ours.iter().all(|it| it.reason == reason),
            (Some(_), Ok(())) => false,
        };
        // The server installed each of these schemas, without strict field validation.
        let faults = installs(&crd).err().into_iter().flatten();
        let faults: Vec<_> = faults.filter(|fault| fault.reason != Reason::UnknownField).collect();
        if !is_expected || !faults.is_empty() {
            disagreements.push(format!("we say {verdict:?} and {faults:?}\n  for {record}"));
        }
    }
    assert_none(&disagreements);
    assert_eq!((records.len(), records.iter().filter_map(exception).count()), (3_948, 11));
}

#[test]
fn our_own_table_is_right() {
    let (cluster, cases) = (Cluster::connect(), cases::rule_verdicts::all());
    let installed: Vec<_> = cases.iter().map(|case| cluster.install(&case.crd, "v1")).collect();
    for (case, installed) in cases.iter().zip(installed) {
        installed.wait_until_served();
        assert_eq!(installed.create(&case.trials[0].object).accepted, case.trials[0].accepted, "{}", case.name);
    }
}
