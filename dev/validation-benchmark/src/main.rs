//! Times validation of the real HTTPRoutes and Gateways, against kube-cel's
//! precompiled validator, and shows how the time grows with an object's size.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use crds_validate::Validator;
use serde_json::{Value, json};

const GATEWAY_API: &str = "mirror/kubernetes-sigs/gateway-api/v1.6.1/config/crd/standard";
const PASSES: usize = 9;

fn definition(plural: &str) -> Value {
    let file = crds_outside_data::path(&format!("{GATEWAY_API}/gateway.networking.k8s.io_{plural}.yaml"));
    let text = crds_yaml::read_text(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    crds_schema::load(&text).unwrap()[0].json().clone()
}

/// The v1 objects of a kind that the server accepted.
fn objects(kind: &str) -> Vec<Value> {
    let text = crds_outside_data::read("objects/gateway.jsonl");
    let records = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let accepted = records.filter(|record| record["accepted"] == true).map(|mut record| record["object"].take());
    accepted.filter(|object| object["kind"] == kind && object["apiVersion"] == "gateway.networking.k8s.io/v1").collect()
}

/// Microseconds of this thread's CPU time for each object, in the best pass.
fn time(objects: &[Value], accepts: impl Fn(&Value) -> bool) -> f64 {
    let pass = |_| {
        let start = ThreadTime::now();
        for object in objects {
            black_box(accepts(black_box(object)));
        }
        start.elapsed()
    };
    let best: Duration = (0..PASSES).map(pass).min().unwrap();
    best.as_secs_f64() * 1e6 / objects.len() as f64
}

fn compare(kind: &str, plural: &str) {
    let crd = definition(plural);
    let ours = Validator::new(&crd, "v1").unwrap();
    let version = crd["spec"]["versions"].as_array().unwrap().iter().find(|it| it["name"] == "v1").unwrap();
    let compiled = kube_cel::compile_schema(&version["schema"]["openAPIV3Schema"]);
    let theirs = kube_cel::Validator::new();

    let objects = objects(kind);
    assert!(objects.iter().all(|object| ours.validate(object).is_ok()));
    let our_time = time(&objects, |object| ours.validate(object).is_ok());
    let their_time = time(&objects, |object| theirs.validate_compiled(&compiled, object, None).is_ok());
    println!("| {kind} | {} | {our_time:.1} | {their_time:.1} | {:.1} |", objects.len(), their_time / our_time);
}

/// HTTPRoute's rules over `rules` and `backendRefs` are linear, and it allows 16 of each.
fn growth() {
    let validator = Validator::new(&definition("httproutes"), "v1").unwrap();
    for (rules, backends) in [(1, 4), (1, 16), (4, 16), (16, 16)] {
        let filter =
            json!({"type": "RequestHeaderModifier", "requestHeaderModifier": {"set": [{"name": "a", "value": "b"}]}});
        let backend = json!({"name": "web", "port": 80, "filters": [filter]});
        let route = json!({
            "apiVersion": "gateway.networking.k8s.io/v1",
            "kind": "HTTPRoute",
            "metadata": {"name": "web"},
            "spec": {"rules": vec![json!({"backendRefs": vec![backend; backends]}); rules]},
        });
        assert_eq!(validator.validate(&route), Ok(()));
        let (count, bytes) = (rules * backends, route.to_string().len());
        let micros = time(&vec![route; 20], |route| validator.validate(route).is_ok());
        println!("| {count} | {bytes} | {micros:.0} | {:.1} |", micros * 1e3 / bytes as f64);
    }
}

fn main() {
    println!("| Kind | Objects | crds, µs | kube-cel, µs | Ratio |\n|---|---|---|---|---|");
    compare("HTTPRoute", "httproutes");
    compare("Gateway", "gateways");
    println!("\n| Backends | Bytes | µs | ns a byte |\n|---|---|---|---|");
    growth();
}
