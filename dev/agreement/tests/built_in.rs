//! Built-in kinds, of which we check only what the server's decoder does, and required fields.

use crds_validate::{Reason, Validator};
use fastrand::Rng;

use crate::cluster::Cluster;
use crate::compare::{Answer, assert_none};
use crate::live::setting;
use crate::mutate::mutate;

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

        let root = if crd.group().is_empty() { "api" } else { "apis" };
        let scope = if version.namespaced { "/namespaces/default" } else { "" };
        let collection = format!("/{root}/{}{scope}/{}", version.api_version(), crd.plural());
        for _ in 0..setting("CRDS_MUTATIONS", 1_000) / samples.len() as u64 {
            let mut object = sample.clone();
            mutate(&mut object, &crd.json()["spec"]["versions"][0]["schema"]["openAPIV3Schema"], &mut rng);
            if (&object["apiVersion"], &object["kind"]) != (&sample["apiVersion"], &sample["kind"]) {
                continue;
            }
            match (cluster.try_object(&collection, &object), validator.validate(&object)) {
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
