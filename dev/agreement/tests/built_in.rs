//! Built-in kinds, of which we check only what the server's decoder does, required fields and metadata.

use crds_schema::Crd;
use crds_validate::{Reason, Validator};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::cluster::Cluster;
use crate::compare::{Answer, assert_none};
use crate::live::setting;
use crate::mutate::mutate;

fn collection(crd: &Crd) -> String {
    let root = if crd.group().is_empty() { "api" } else { "apis" };
    let scope = if crd.is_namespaced() { "/namespaces/default" } else { "" };
    format!("/{root}/{}{scope}/{}", crd.preferred_version().api_version(), crd.plural())
}

#[test]
fn we_refuse_all_that_the_server_cannot_decode_and_nothing_that_it_accepts() {
    let documents = crds_outside_data::indexed_files("popular/kubernetes.json").into_iter().map(|(_, file)| file);
    let crds: Vec<_> =
        documents.flat_map(|file| crds_schema::load(&crds_yaml::read_text(&file).unwrap()).unwrap()).collect();
    let mut samples =
        crds_yaml::read_documents(include_str!("../../cluster/tests/built_in.yaml"), crds_yaml::Scalars::Kubectl)
            .unwrap();
    let samples = samples.remove(0).value;
    let samples = samples.as_array().unwrap();

    let (cluster, mut rng) = (Cluster::connect(), Rng::with_seed(setting("CRDS_SEED", 1)));
    let (mut disagreements, mut undecodable, mut forgiven) = (Vec::new(), 0, 0);
    for mut sample in samples.iter().cloned() {
        let crd = crds.iter().find(|crd| sample["kind"] == crd.kind()).unwrap();
        let version = crd.preferred_version();
        let validator = Validator::new(crd.json(), version.name).unwrap();
        sample["apiVersion"] = version.api_version().into();
        sample["metadata"]["name"] = "built-in".into();
        assert_eq!(validator.validate(&sample), Ok(()));

        for _ in 0..setting("CRDS_MUTATIONS", 1_000) / samples.len() as u64 {
            let mut object = sample.clone();
            mutate(&mut object, &crd.json()["spec"]["versions"][0]["schema"]["openAPIV3Schema"], &mut rng);
            if (&object["apiVersion"], &object["kind"]) != (&sample["apiVersion"], &sample["kind"]) {
                continue;
            }
            match (cluster.try_object(&collection(crd), &object), validator.validate(&object)) {
                (Answer::Accepted(_), Err(ours)) if ours.iter().all(|it| it.reason == Reason::Required) => {
                    println!("the server forgives {ours} in a {}", crd.kind());
                    forgiven += 1;
                }
                (Answer::Accepted(_), Err(ours)) => disagreements.push(format!("only we say {ours}\n  for {object}")),
                (Answer::Refused(causes), ours)
                    if causes[0]["message"].to_string().contains("cannot be handled as") =>
                {
                    undecodable += 1;
                    disagreements.extend(ours.is_ok().then(|| format!("we miss {}\n  for {object}", causes[0])));
                }
                _ => {}
            }
        }
    }
    println!("the server could not decode {undecodable} objects, and forgave a required field in {forgiven}");
    assert_none(&disagreements);
    assert!(undecodable > 0);
}

fn metadata_to_try() -> Vec<Value> {
    let names = ["a", "My_App", "Shop", "a:b", "a.b", "1a", "a-", "system-a", "system-node-critical", "v1.a.test"];
    let addresses = ["10.0.0.9", "10.0.0.09", "2001:db8::1", "2001:db8:0::1", "::ffff:10.0.0.9"];
    let long = [52, 53, 63, 64, 253, 254].map(|length| "a".repeat(length));
    let names = names.into_iter().chain(addresses).chain(long.iter().map(String::as_str));
    let prefixes = ["a-", "A_", "a.b-", "1-", &long[0]].map(|prefix| json!({"generateName": prefix}));
    let others = [
        json!({}),
        json!({"name": "a", "labels": {"a b": "c"}}),
        json!({"name": "a", "labels": {"a": "b c"}}),
        json!({"name": "a", "annotations": {"a b": "c"}}),
        json!({"name": "a", "finalizers": ["mine"]}),
        json!({"name": "a", "finalizers": ["a.test/mine", "kubernetes", "orphan"]}),
    ];
    names.map(|name| json!({"name": name})).chain(prefixes).chain(others).collect()
}

/// The server lists all faults of an object, so one that has little but metadata shows those of its metadata.
#[test]
fn we_blame_the_metadata_of_each_kind_where_the_server_does() {
    let cluster = Cluster::connect();
    // Without the groups that other tests have installed.
    let services = "apiservices?labelSelector=kube-aggregator.kubernetes.io/automanaged=onstart";
    let services = cluster.wait_for(&format!("/apis/apiregistration.k8s.io/v1/{services}"));
    let paths = services["items"].as_array().unwrap().iter().map(|service| {
        let version = service["spec"]["version"].as_str().unwrap();
        service["spec"]["group"].as_str().map_or(format!("api/{version}"), |group| format!("apis/{group}/{version}"))
    });
    let crds = paths.chain(["apis/apiregistration.k8s.io/v1".to_owned()]).flat_map(|path| cluster.published(&path));
    // These cannot be created, have tests of their own, or are never stored.
    let is_tried = |crd: &Crd| {
        !["Binding", "ComponentStatus", crds_schema::KIND].contains(&crd.kind()) && !crd.kind().ends_with("Review")
    };
    let (mut kinds, mut disagreements) = (0, Vec::new());
    for crd in crds.filter(is_tried) {
        kinds += 1;
        let version = crd.preferred_version();
        let validator = Validator::new(crd.json(), version.name).unwrap();
        for metadata in metadata_to_try() {
            let mut object = json!({"apiVersion": version.api_version(), "kind": crd.kind(), "metadata": metadata});
            // The server compares these with the name.
            match crd.kind() {
                "APIService" => object["spec"] = json!({"group": "a.test", "version": "v1"}),
                "PriorityClass" => object["value"] = 2_000_001_000.into(),
                _ => {}
            }
            let is_blamed =
                |field: &str| field.starts_with("metadata") || crd.kind() == "Job" && field == "spec.template.labels";
            let theirs = match cluster.try_object(&collection(&crd), &object) {
                Answer::Refused(causes) => causes.iter().any(|cause| cause["field"].as_str().is_some_and(is_blamed)),
                Answer::Accepted(_) => false,
            };
            let ours = validator.validate(&object).err().into_iter().flatten().any(|it| is_blamed(&it.field));
            disagreements.extend((ours != theirs).then(|| format!("we say {ours} for {object}")));
        }
    }
    println!("{kinds} kinds");
    assert_none(&disagreements);
    assert!(kinds > 50);
}

#[test]
fn we_blame_the_labels_of_a_pod_template_where_the_server_does() {
    let cluster = Cluster::connect();
    let crd = cluster.published("api/v1").into_iter().find(|crd| crd.kind() == "PodTemplate").unwrap();
    for (metadata, is_valid) in [
        (json!({"name": "Any_Name", "labels": {"a": "b"}}), true),
        (json!({"labels": {"a": "b c"}}), false),
        (json!({"annotations": {"a b": "c"}}), false),
    ] {
        let template = json!({"metadata": metadata, "spec": {"containers": [{"name": "a", "image": "b"}]}});
        let object =
            json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "a"}, "template": template});
        let theirs = matches!(cluster.try_object(&collection(&crd), &object), Answer::Accepted(_));
        let ours = Validator::new(crd.json(), "v1").unwrap().validate(&object).is_ok();
        assert_eq!([ours, theirs], [is_valid; 2], "{object}");
    }
}
