//! The real kubectl reads what `to_yaml` writes.

use crds_cluster_tests::Cluster;
use crds_generators::awkward_json;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::Api;
use serde_json::json;

use crate::corners::{Gadget, GadgetSpec};

#[tokio::test]
async fn it_stores_what_was_meant() {
    let cluster = Cluster::with([Gadget::crd()]).await;
    let words = ["on", "no", "y", "0755", "1_000", "1e3", "null"];
    let mut map = ConfigMap { data: Some(words.map(|word| (word.into(), word.into())).into()), ..ConfigMap::default() };
    map.metadata.name = Some("words".to_owned());
    let values: Vec<_> = awkward_json::values().collect();
    let gadgets = values.chunks(500).enumerate().map(|(index, values)| {
        Gadget::new(format!("awkward-{index}"), GadgetSpec::default().with_config(json!({"values": values})))
    });
    let documents: Vec<_> = gadgets.map(|gadget| json!(gadget)).chain([json!(map)]).collect();
    cluster.kubectl(&["create", "--filename", "-"], &crds::to_yaml_documents(&documents).unwrap());

    let stored = Api::<ConfigMap>::default_namespaced(cluster.client.clone()).get("words").await.unwrap();
    assert_eq!(stored.data, map.data);
    let api = Api::<Gadget>::default_namespaced(cluster.client.clone());
    for (index, values) in values.chunks(500).enumerate() {
        let stored = json!(api.get(&format!("awkward-{index}")).await.unwrap());
        for (index, value) in values.iter().enumerate() {
            assert_eq!(&stored["spec"]["config"]["values"][index], value);
        }
    }

    // And the other way round.
    let printed = cluster.kubectl(&["get", "configmap", "words", "--output", "yaml"], "");
    assert_eq!(crds::from_yaml::<ConfigMap>(&printed).unwrap().data, map.data);
}
