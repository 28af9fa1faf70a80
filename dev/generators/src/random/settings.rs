//! The mutations of everything in a `spec` but the schemas.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{list, pick, push_or_remove, set_or_remove};

pub fn add_version(definition: &mut Value, name: &str) {
    let versions = definition["spec"]["versions"].as_array_mut().unwrap();
    if versions.iter().all(|version| version["name"] != name) {
        let mut version = versions[0].clone();
        version["name"] = name.into();
        version["storage"] = false.into();
        versions.push(version);
    }
}

/// Two of the names are also those of types inside a `Widget`.
pub fn add_kind(set: &mut Value, random: &mut Rng) {
    let kind = pick(random, &["Gadget", "WidgetSpec", "WidgetFoo"]);
    let mut definition = set[0].clone();
    definition["spec"]["names"] = json!({ "kind": kind, "plural": kind.to_lowercase() });
    *set = json!([set[0], definition]);
}

pub fn mutate(set: &mut Value, random: &mut Rng) {
    let index = random.usize(..list(set).len());
    let spec = &mut set[index]["spec"];
    let count = list(&spec["versions"]).len();
    let at = random.usize(..count);
    match random.u8(..20) {
        0 => add_kind(set, random),
        1 => set.as_array_mut().unwrap().truncate(1),
        2 => add_version(&mut set[index], pick(random, &["v2", "v1alpha1"])),
        3 if at > 0 && spec["versions"][at]["storage"] == false => {
            drop(spec["versions"].as_array_mut().unwrap().remove(at))
        }
        4 => (0..count).for_each(|other| spec["versions"][other]["storage"] = (other == at).into()),
        5 => spec["scope"] = pick(random, &["Namespaced", "Cluster"]).into(),
        6 => spec["names"][pick(random, &["plural", "singular", "listKind"])] = pick(random, &["some", "many"]).into(),
        7 | 8 => {
            let (key, name) = (pick(random, &["shortNames", "categories"]), pick(random, &["a", "b"]));
            push_or_remove(&mut spec["names"], key, name.into(), random);
        }
        9 => {
            let webhook = |service, review| {
                let config = json!({ "service": { "namespace": "a", "name": service } });
                json!({ "strategy": "Webhook", "webhook": { "clientConfig": config, "conversionReviewVersions": [review] } })
            };
            let choices =
                json!([{ "strategy": "None" }, webhook("a", "v1"), webhook("b", "v1"), webhook("a", "v1beta1")]);
            set_or_remove(spec, "conversion", &choices, random);
        }
        _ => mutate_version(&mut spec["versions"][at], random),
    }
}

fn mutate_version(version: &mut Value, random: &mut Rng) {
    let path = pick(random, &[".spec.foo", ".spec.bar"]);
    match random.u8(..9) {
        0 => version["served"] = (version["served"] == false).into(),
        1 => version["deprecated"] = (version["deprecated"] != true).into(),
        2 if version["deprecated"] == true => {
            set_or_remove(version, "deprecationWarning", &json!(["Old.", "Older."]), random)
        }
        3 => push_or_remove(version, "selectableFields", json!({ "jsonPath": path }), random),
        4 | 5 => {
            let column = json!({ "name": pick(random, &["A", "B"]), "type": "string", "jsonPath": path, "priority": random.u8(..2) });
            push_or_remove(version, "additionalPrinterColumns", column, random);
        }
        6 => {
            let scale = json!([{ "specReplicasPath": path, "statusReplicasPath": ".status.foo" }]);
            set_or_remove(&mut version["subresources"], "scale", &scale, random);
        }
        _ => set_or_remove(&mut version["subresources"], "status", &json!([{}]), random),
    }
}
