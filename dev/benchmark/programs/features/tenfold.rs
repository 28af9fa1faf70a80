//! Features on a small input and on one of ten times its size, beside what users would do without them.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, Hash, RandomState};

use crds::prelude::*;
use crds::{Compact, ConditionUpdate};
use features_types::apps::{Deployment, DeploymentPatch, DeploymentSpecPatch, PodSpec};
use features_types::gateway::v1::{HTTPRoute, HTTPRouteSpecParentRefs, HTTPRouteSpecRules, HTTPRouteSpecRulesMatches};
use k8s_openapi::api::{apps, core};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{microseconds, row};

/// Two stored Deployments, with 3 and 30 containers.
pub fn print_table(deployments: [&str; 2]) {
    println!("\n| µs | small | tenfold | ratio |\n|---|--:|--:|--:|");
    time_deployments(deployments);
    time_conversions(deployments);
    time_keys::<HTTPRouteSpecParentRefs>("generated");
    time_keys::<DerivedParentRef>("derived");
    time_conditions();
    time_schemas();
}

fn time_deployments(texts: [&str; 2]) {
    let (ours, theirs) = (read::<Deployment>(texts), read::<apps::v1::Deployment>(texts));
    time("Deployment of 3 containers: read and drop", &texts, |text| serde_json::from_str::<Deployment>(text).unwrap());
    time("`extract`", &ours, |it| it.extract("deployer").unwrap());
    time("`Compact::extract`", &read::<Compact<Deployment>>(texts), |it| it.extract("deployer").unwrap());
    time("`extract_from` k8s-openapi's", &theirs, |it| DeploymentPatch::extract_from(it, "deployer").unwrap());
    time("`readiness`", &ours, crds::readiness);
    time("`readiness` of k8s-openapi's", &theirs, crds::readiness);
    time("`unknown_field_paths`", &ours, |it| it.unknown_field_paths());

    let specs = ours.map(|it| it.spec.unwrap());
    time("its spec: clone and drop", &specs, |it| it.clone());
    time("that, and `From` into its Patch", &specs, |it| DeploymentSpecPatch::from(it.clone()));
    let (pairs, hasher) = (specs.each_ref().map(|it| (it, it.clone())), RandomState::new());
    time("`==` of equal specs", &pairs, |(one, other)| assert!(*one == other));
    time("`cmp` of equal specs", &pairs, |(one, other)| assert!((*one).cmp(other).is_eq()));
    time("`hash` of a spec", &specs, |it| hasher.hash_one(it));
}

fn time_conversions(texts: [&str; 2]) {
    let theirs = read::<apps::v1::Deployment>(texts).map(|it| it.spec.unwrap().template.spec.unwrap());
    let ours = theirs.clone().map(PodSpec::from);
    time("k8s-openapi's PodSpec: clone and drop", &theirs, |it| it.clone());
    time("that, and `From` into ours", &theirs, |it| PodSpec::from(it.clone()));
    time("our PodSpec: clone and drop", &ours, |it| it.clone());
    time("that, and `TryFrom` into theirs", &ours, |it| core::v1::PodSpec::try_from(it.clone()).unwrap());
    time("`convert` of ours into theirs", &ours, |it| crds::convert::<core::v1::PodSpec>(it).unwrap());
    time("by hand, through JSON text", &ours, |it| {
        serde_json::from_slice::<core::v1::PodSpec>(&serde_json::to_vec(it).unwrap()).unwrap()
    });
}

#[derive(PartialEq, Eq, Hash, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct DerivedParentRef {
    group: Option<String>,
    kind: Option<String>,
    name: String,
    namespace: Option<String>,
    port: Option<i32>,
    section_name: Option<String>,
}

fn time_keys<T: DeserializeOwned + Hash + Ord>(origin: &str) {
    let key = |index: u32| {
        let name = format!("edge-{}", index.reverse_bits());
        json!({ "group": "gateway.networking.k8s.io", "kind": "Gateway", "name": name, "namespace": "infra" })
    };
    let keys = [100, 1000].map(|count| serde_json::from_value::<Vec<T>>((0..count).map(key).collect()).unwrap());
    time(&format!("`BTreeSet` of 100 {origin} references"), &keys, |keys| BTreeSet::from_iter(keys).len());
    time(&format!("`HashSet` of 100 {origin} references"), &keys, |keys| HashSet::<_>::from_iter(keys).len());
}

/// Each call sets the last condition.
fn time_conditions() {
    let condition = |index| {
        let time = "2026-01-02T03:04:05Z";
        json!({ "type": format!("Step{index}"), "status": "True", "reason": "Done", "lastTransitionTime": time })
    };
    let lists = [3, 30].map(|count| Value::from_iter((0..count).rev().map(condition)));
    let update = |status: bool| ConditionUpdate::new("Step0", status, "Done");
    let ours = lists.each_ref().map(|list| json!({ "status": { "conditions": list } }));
    let ours = ours.map(|json| RefCell::new(serde_json::from_value::<Deployment>(json).unwrap()));
    time("`set_condition` among 3, unchanged", &ours, |it| it.borrow_mut().set_condition(update(true)));
    time("`set_condition`, changed and back", &ours, |it| {
        [false, true].map(|status| assert!(it.borrow_mut().set_condition(update(status))))
    });
    let theirs = lists.map(|list| RefCell::new(serde_json::from_value(list).unwrap()));
    time("`set_in` k8s-openapi's, unchanged", &theirs, |it| update(true).set_in(&mut it.borrow_mut()));
}

/// A rule's schema has nine times the values of a match's, and thirteen times the bytes.
fn time_schemas() {
    let own = [|| schemars::schema_for!(HTTPRouteSpecRulesMatches), || schemars::schema_for!(HTTPRouteSpecRules)];
    time("`JsonSchema` of a route's match, and of its rule", &own, |schema| schema());
    time("`whole_schema` of them", &["spec.rules[].matches[]", "spec.rules[]"], |path| {
        let mut schema = schemars::Schema::default();
        schemars::transform::Transform::transform(&mut crds::whole_schema::<HTTPRoute>(path), &mut schema);
        schema
    });
}

fn read<T: DeserializeOwned>(texts: [&str; 2]) -> [T; 2] {
    texts.map(|text| serde_json::from_str(text).unwrap())
}

fn time<T, R>(label: &str, inputs: &[T; 2], work: impl Fn(&T) -> R) {
    let [small, tenfold] = inputs.each_ref().map(|input| microseconds(std::slice::from_ref(input), &work));
    row(label, &[small, tenfold, tenfold / small]);
}
