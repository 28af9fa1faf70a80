//! The example deployer.

use crds_cluster_tests::Cluster;
use crds_types::{cert_manager, external_secrets, gateway, postgresql};
use shop_deployer::shop;

#[tokio::test]
async fn it_plans_creates_and_then_changes_one_field() {
    use cert_manager::v1::{Certificate, Issuer};
    use gateway::v1::{Gateway, HTTPRoute};

    let (secret, database) = (external_secrets::v1::ExternalSecret::crd(), postgresql::v1::Cluster::crd());
    let cluster =
        Cluster::with([Certificate::crd(), Issuer::crd(), Gateway::crd(), HTTPRoute::crd(), secret, database]).await;
    let applier = crds::Applier::new(cluster.client.clone(), "shop-deployer");
    assert!(applier.plan(&shop("shop:1")).await.unwrap().to_string().ends_with("\n12 to create"));
    assert!(applier.apply(&shop("shop:1")).await.unwrap().to_string().ends_with("\n12 created"));
    assert!(
        applier.plan(&shop("shop:2")).await.unwrap().to_string().ends_with("→ \"shop:2\"\n11 unchanged, 1 to update")
    );
}

#[test]
fn its_members_are_looked_up_validated_and_written_without_a_cluster() {
    use crds::prelude::*;

    let route: gateway::v1::HTTPRoutePatch = shop("shop:1").get("shop").unwrap().unwrap();
    assert_eq!((route.validate(), route.metadata.namespace.as_deref()), (Ok(()), Some("shop")));
    let yaml = crds::to_yaml_documents(&shop("shop:1")).unwrap();
    assert_eq!((yaml.matches("\n---\n").count(), yaml.matches("\n  namespace: shop\n").count()), (11, 11));
}
