//! Times each feature on real objects, and on ten times the largest. The benchmark fills in the word in capitals.

#[allow(warnings)]
#[rustfmt::skip]
mod kopium {
    include!("../../kopium_gateway/src/httproute.rs");
}

use std::hint::black_box;

use TYPES::{ClusterPolicy, HTTPRoute, HTTPRouteList};
use crds_harness::{as_the_server_lists, best_of, resident_bytes};
use optionable::kube::ExtractManagedFields;
use serde_json::Value;

/// The manager owns the whole spec, so the type can be its own partial form.
impl optionable::Optionable for kopium::HttpRoute {
    type Optioned = Self;
}

const CALLS: usize = 500;

macro_rules! table {
    ($kind:ident) => {{
        let inputs = inputs(stringify!($kind));
        let read = |texts: &Vec<String>| texts.iter().map(|text| serde_json::from_str(text).unwrap()).collect();
        let objects: [Vec<$kind>; 3] = inputs.each_ref().map(read);
        println!("\n| {}, µs | real objects | the largest | ten times that |\n|---|--:|--:|--:|", stringify!($kind));
        row("bytes of JSON", inputs.each_ref().map(|texts| (texts.concat().len() / texts.len()) as f64));
        row("bytes held", objects.each_ref().map(|objects| bytes_held(objects)));
        time("read", &inputs, |text| serde_json::from_str::<$kind>(text).unwrap());
        time("write", &objects, |object| serde_json::to_vec(object).unwrap());
        time("clone and drop", &objects, |object| object.clone());
        time("that, and `Patch::from`", &objects, |object| {
            <$kind as crds::CustomResource>::Patch::from(object.clone())
        });
        time("`extract`", &objects, |object| object.extract("benchmark").unwrap());
        time("`validate`", &objects, |object| object.validate());
        time("`to_yaml`", &objects, |object| crds::to_yaml(object).unwrap());
        let manifests =
            objects.each_ref().map(|objects| objects.iter().map(|object| crds::to_yaml(object).unwrap()).collect());
        time("`from_yaml`", &manifests, |text: &String| crds::from_yaml::<$kind>(text).unwrap());
        inputs
    }};
}

fn main() {
    table!(ClusterPolicy);
    let inputs = table!(HTTPRoute);
    let read = |texts: &Vec<String>| texts.iter().flat_map(|text| serde_json::from_str(text)).collect();
    let routes: [Vec<kopium::HttpRoute>; 3] = inputs.each_ref().map(read);
    time("optionable: clone and drop", &routes, |route| route.clone());
    time("that, and its `extract`", &routes, |route| route.clone().extract("benchmark", None).unwrap().unwrap());

    let items: Vec<_> = inputs[0].iter().map(String::as_str).cycle().take(10_000).collect();
    let list = format!(r#"{{"items":[{}]}}"#, items.join(","));
    let seconds = best_of(|| assert_eq!(serde_json::from_str::<HTTPRouteList>(&list).unwrap().items.len(), 10_000));
    println!(
        "\nReading and dropping an `HTTPRouteList` of 10,000 ({} MB): {:.0} ms",
        list.len() / 1_000_000,
        seconds * 1e3
    );
}

/// The real objects of the preferred version, the largest of them, and that one with ten times its rules.
fn inputs(kind: &str) -> [Vec<String>; 3] {
    let text = std::fs::read_to_string(format!("{kind}.jsonl")).unwrap();
    let objects = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let real: Vec<_> = objects.filter(|object| object["apiVersion"].as_str().unwrap().ends_with("/v1")).collect();
    let largest = real.iter().max_by_key(|object| object["spec"].to_string().len()).unwrap().clone();
    let mut tenfold = largest.clone();
    let rules = largest["spec"]["rules"].as_array().unwrap();
    tenfold["spec"]["rules"] = rules.iter().cycle().take(rules.len() * 10).cloned().collect();
    [real, vec![largest], vec![tenfold]]
        .map(|objects| objects.iter().map(|object| as_the_server_lists(&object.to_string())).collect())
}

fn time<T, R>(label: &str, inputs: &[Vec<T>; 3], work: impl Fn(&T) -> R) {
    let seconds =
        |inputs: &Vec<T>| best_of(|| inputs.iter().cycle().take(CALLS).for_each(|input| drop(black_box(work(input)))));
    row(label, inputs.each_ref().map(|inputs| seconds(inputs) * 1e6 / CALLS as f64));
}

fn bytes_held<T: Clone>(objects: &[T]) -> f64 {
    const HELD: usize = 2000;
    let before = resident_bytes();
    // Leaked, or the next measurement would reuse the pages.
    black_box(objects.iter().cycle().take(HELD).cloned().collect::<Vec<_>>().leak());
    (resident_bytes() - before) / HELD as f64
}

fn row(label: &str, figures: [f64; 3]) {
    let [real, largest, tenfold] = figures.map(|figure| format!("{figure:.*}", usize::from(figure < 100.0)));
    println!("| {label} | {real} | {largest} | {tenfold} |");
}
