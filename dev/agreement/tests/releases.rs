//! Where the releases of Kubernetes differ.

use crds_validate::{KubeVersion, Reason, Validator, validate_crd};
use serde_json::{Value, json};

use crate::cases;
use crate::cluster::Cluster;
use crate::compare::{assert_none, installs_on};

/// Those of later releases come from Kubernetes' validation packages, which were run without a server.
#[test]
fn every_recorded_verdict_of_each_release_is_ours() {
    let (text, mut disagreements, mut count) = (crds_outside_data::read("suites/releases.jsonl"), Vec::new(), 0);
    for record in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let crd = cases::crd_with_spec(record["schema"].clone());
        let of_all = Validator::new(&crd, "v1").unwrap().validate(&cases::thing(json!({"spec": record["spec"]})));
        for (version, theirs) in record["verdicts"].as_object().unwrap() {
            let version: KubeVersion = version.parse().unwrap();
            let ours = match (installs_on(version, &crd), of_all.clone().or_else(|all| all.on(version))) {
                (Err(_), _) => "crd-refused",
                (_, Err(_)) => "refused",
                _ if validate_crd(&crd).or_else(|all| all.on(version)).is_err() => "unsatisfiable, yet accepted",
                _ => "accepted",
            };
            count += 1;
            disagreements.extend((theirs != ours).then(|| format!("{ours} on {version}: {of_all:?}\n  for {record}")));
        }
    }
    assert_none(&disagreements);
    assert_eq!(count, 299 * 3);
}

#[test]
fn the_bounds_that_broke_metallb_are_reported() {
    let has_such_a_bound = |file: &&std::path::PathBuf| {
        let faults = crate::corpus::load(file).into_iter().flat_map(|crd| validate_crd(&crd).err()).flatten();
        faults.filter(|it| it.reason == Reason::Unsatisfiable).any(|it| it.message.contains("4294967295"))
    };
    assert_eq!(crds_outside_data::yaml_files("wild/metallb").iter().filter(has_such_a_bound).count(), 3);
}

#[test]
fn our_table_is_right_about_the_live_release() {
    let (cluster, cases) = (Cluster::connect(), cases::releases::all());
    let install = |crd| cluster.try_definition(crd).ok().map(|()| cluster.install(crd, "v1"));
    let installed: Vec<_> = cases.iter().map(|case| install(&case.crd)).collect();
    let mut disagreements = Vec::new();
    for (case, installed) in cases.iter().zip(installed) {
        let theirs = installed.map_or('c', |installed| {
            installed.wait_until_served();
            if installed.create(&case.object).accepted { 'a' } else { 'r' }
        });
        let wrong = || format!("{theirs} for {} in {}", case.object, case.crd["spec"]["versions"]);
        disagreements.extend((!case.verdicts.starts_with(theirs)).then(wrong));
    }
    assert_none(&disagreements);
}
