//! Features on stored objects, on the largest of them, and on ten times that.

use std::hint::black_box;

use crds::prelude::*;
use crds::{Compact, CustomResource};
use crds_harness::resident_bytes;
use features_types::gateway::v1::{HTTPRoute, HTTPRouteList};
use features_types::gateway::v1beta1;
use features_types::kyverno::ClusterPolicy;
use optionable::kube::ExtractManagedFields;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{kopium, microseconds, row};

/// The manager owns the whole spec, so the type can be its own partial form.
impl optionable::Optionable for kopium::HttpRoute {
    type Optioned = Self;
}

macro_rules! table {
    ($kind:ident, $inputs:expr) => {{
        let (objects, compacts) = (read::<$kind>($inputs), read::<Compact<$kind>>($inputs));
        println!("\n| {}, µs | stored objects | the largest | ten times that |", stringify!($kind));
        println!("|---|--:|--:|--:|");
        row("bytes of JSON", &$inputs.each_ref().map(|texts| (texts.concat().len() / texts.len()) as f64));
        row("bytes held", &objects.each_ref().map(|objects| bytes_held(objects)));
        time("read and drop", $inputs, |text| serde_json::from_str::<$kind>(text).unwrap());
        time("write", &objects, |object| serde_json::to_vec(object).unwrap());
        time("clone and drop", &objects, |object| object.clone());
        time("that, and `Patch::from`", &objects, |object| <$kind as CustomResource>::Patch::from(object.clone()));
        time("`extract`", &objects, |object| object.extract("deployer").unwrap());
        time("`Compact::extract`", &compacts, |object| object.extract("deployer").unwrap());
        time("`unknown_field_paths`", &objects, |object| object.unknown_field_paths());
        time("`validate`", &objects, |object| object.validate());
        time("`to_yaml`", &objects, |object| crds::to_yaml(object).unwrap());
        let manifests =
            objects.each_ref().map(|objects| objects.iter().map(|object| crds::to_yaml(object).unwrap()).collect());
        time("`from_yaml`", &manifests, |text: &String| crds::from_yaml::<$kind>(text).unwrap());
        objects
    }};
}

pub fn print_tables(policies: &[&str], routes: &[&str]) {
    let (policy_inputs, route_inputs) = (inputs(policies), inputs(routes));
    table!(ClusterPolicy, &policy_inputs);
    let ours = table!(HTTPRoute, &route_inputs);
    time("`convert` to v1beta1", &ours, |route| crds::convert::<v1beta1::HTTPRoute>(route).unwrap());
    let theirs = read::<kopium::HttpRoute>(&route_inputs);
    time("optionable: clone and drop", &theirs, |route| route.clone());
    time("that, and its `extract`", &theirs, |route| route.clone().extract("deployer", None).unwrap().unwrap());

    let list = format!(r#"{{"items":[{}]}}"#, Vec::from_iter(routes.iter().copied().cycle().take(10_000)).join(","));
    let read = |list: &&str| assert_eq!(serde_json::from_str::<HTTPRouteList>(list).unwrap().items.len(), 10_000);
    let (megabytes, milliseconds) = (list.len() / 1_000_000, microseconds(&[&*list], read) / 1e3);
    println!("\nReading and dropping an `HTTPRouteList` of 10,000 ({megabytes} MB): {milliseconds:.0} ms");
}

/// The stored objects, the largest of them, and that one with ten times its rules.
fn inputs(stored: &[&str]) -> [Vec<String>; 3] {
    let real = Vec::from_iter(stored.iter().map(|text| serde_json::from_str::<Value>(text).unwrap()));
    let largest = real.iter().max_by_key(|object| object["spec"].to_string().len()).unwrap().clone();
    let mut tenfold = largest.clone();
    let rules = largest["spec"]["rules"].as_array().unwrap();
    tenfold["spec"]["rules"] = rules.iter().cycle().take(rules.len() * 10).cloned().collect();
    [real, vec![largest], vec![tenfold]].map(|objects| objects.iter().map(Value::to_string).collect())
}

fn read<T: DeserializeOwned>(inputs: &[Vec<String>; 3]) -> [Vec<T>; 3] {
    inputs.each_ref().map(|texts| texts.iter().map(|text| serde_json::from_str(text).unwrap()).collect())
}

fn time<T, R>(label: &str, inputs: &[Vec<T>; 3], work: impl Fn(&T) -> R) {
    row(label, &inputs.each_ref().map(|inputs| microseconds(inputs, &work)));
}

fn bytes_held<T: Clone>(objects: &[T]) -> f64 {
    const HELD: usize = 2000;
    let before = resident_bytes();
    // Leaked, or the next measurement would reuse the pages.
    black_box(objects.iter().cycle().take(HELD).cloned().collect::<Vec<_>>().leak());
    (resident_bytes() - before) / HELD as f64
}
