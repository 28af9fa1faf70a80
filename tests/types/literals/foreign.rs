//! Types that `crds` knows nothing of.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use crds::jiff::Timestamp;
use crds::object;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{Secret, ServicePort, Toleration};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use serde::Serialize;
use serde_json::json;

use crate::*;

#[test]
fn quantities_and_ports_take_text_and_numbers() {
    let (memory, port) = ("1Gi".to_owned(), 8080);
    let deployment = object!(Deployment {
        spec: {
            selector: { match_labels: { "app": "shop" } },
            strategy: { type_: "RollingUpdate", rolling_update: { max_surge: "25%", max_unavailable: 0 } },
            template: {
                spec: {
                    containers: [{
                        name: "app",
                        resources: { limits: { "cpu": 1, "memory": &memory }, requests: { "cpu": 0.5, "memory": "1Mi" } },
                        liveness_probe: { http_get: { port } },
                    }],
                },
            },
        },
    });
    let container = json!({
        "name": "app",
        "resources": { "limits": { "cpu": "1", "memory": "1Gi" }, "requests": { "cpu": "0.5", "memory": "1Mi" } },
        "livenessProbe": { "httpGet": { "port": 8080 } },
    });
    let expected = json!({
        "selector": { "matchLabels": { "app": "shop" } },
        "strategy": { "type": "RollingUpdate", "rollingUpdate": { "maxSurge": "25%", "maxUnavailable": 0 } },
        "template": { "spec": { "containers": [container] } },
    });
    assert_eq!(json!(deployment.spec), expected);

    let named = object!(ServicePort { target_port: Some(&memory) });
    assert_eq!(object!(ServicePort { target_port: &named.target_port }), object!(ServicePort { target_port: "1Gi" }));
}

#[test]
fn a_byte_string_takes_its_content_and_a_time_a_timestamp() {
    let secret = object!(Secret { data: { "a": "hi", "b": b"hi", "c": vec![104, 105], "d": &"hi".to_owned() } });
    assert_eq!(json!(secret.data), json!({ "a": "aGk=", "b": "aGk=", "c": "aGk=", "d": "aGk=" }));

    let time = Time(Timestamp::UNIX_EPOCH);
    let metadata = object!(ObjectMeta { creation_timestamp: Timestamp::UNIX_EPOCH, deletion_timestamp: &time });
    assert_eq!([metadata.creation_timestamp, metadata.deletion_timestamp], [Some(time.clone()), Some(time)]);
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
enum Tier {
    Gold,
}

#[derive(Clone, Debug, Serialize)]
#[expect(non_snake_case)]
struct Own {
    port: u16,
    weight: Option<f32>,
    tiers: Vec<Tier>,
    names: BTreeSet<String>,
    paths: Option<HashMap<u8, PathBuf>>,
    generated: Option<SampleSpecPorts>,
    next: Option<Box<Own>>,
    camelCase: bool,
}

impl Default for Own {
    fn default() -> Self {
        let (tiers, names) = (vec![Tier::Gold], BTreeSet::new());
        Self { port: 80, weight: Some(1.0), tiers, names, paths: None, generated: None, next: None, camelCase: false }
    }
}

#[test]
fn a_struct_of_ones_own_starts_from_its_default() {
    let is_secure = true;
    let own = object!(Own {
        port: if is_secure { 443 } else { 80 },
        weight: None,
        tiers: [&Tier::Gold],
        names: ["b", "a"],
        paths: { (1): "/tmp" },
        generated: { port: 1, target: { name: "a" } },
        next: { weight: 2, tiers: [] },
        r#camelCase: true,
    });
    let next = json!({
        "port": 80, "weight": 2.0, "tiers": [], "names": [], "paths": null, "generated": null, "next": null, "camelCase": false,
    });
    let expected = json!({
        "port": 443,
        "weight": null,
        "tiers": ["Gold"],
        "names": ["a", "b"],
        "paths": { "1": "/tmp" },
        "generated": { "port": 1, "target": { "name": "a" } },
        "next": next,
        "camelCase": true,
    });
    assert_eq!(json!(own), expected);
    assert_eq!(json!(object!(Own { tiers: &own.tiers, next: &own.next, paths: &own.paths, ..&own })), expected);
}

#[test]
fn a_replaced_type_stands_in_a_generated_one() {
    crds::crd_types!(
        "tests/fixtures/mapping.yaml",
        replace = { SampleSpecToleration = Toleration, SampleSpecTolerations = Toleration, SampleSpecZone = char }
    );

    let spec = object!(SampleSpec { active: true, zone: 'n', toleration: { key: "a" }, tolerations: [{ key: "b" }] });
    let expected =
        json!({ "active": true, "zone": "n", "toleration": { "key": "a" }, "tolerations": [{ "key": "b" }] });
    assert_eq!(json!(spec), expected);
    let patch = object!(SampleSpecPatch { tolerations: [&spec.toleration, ..&spec.tolerations] });
    assert_eq!(json!(patch), json!({ "tolerations": [{ "key": "a" }, { "key": "b" }] }));
}
