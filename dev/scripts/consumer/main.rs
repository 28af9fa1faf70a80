//! The program that `dev/scripts/test-install` builds outside the checkout.

use crds::prelude::*;
use crds_types::gateway::v1 as catalogue;

crds::crd_types!("crds/gateway/listenerset.yaml");

/// Never called: it is enough that kube accepts the type.
async fn _list(client: kube::Client) -> kube::Result<Vec<ListenerSet>> {
    Ok(kube::Api::<ListenerSet>::namespaced(client, "prod").list(&Default::default()).await?.items)
}

fn main() {
    let web = ListenerSetSpecListeners::new("web", 80, "HTTP");
    let spec = ListenerSetSpec::new([web], ListenerSetSpecParentRef::new("edge"));
    let sent = crds::serde_json::to_value(ListenerSet::new("shop", spec).in_namespace("prod")).unwrap();

    let read: catalogue::ListenerSet = crds::serde_json::from_value(sent).unwrap();
    assert_eq!(read.spec.listeners[0].port, 80);
    assert_eq!(ListenerSet::crd(), catalogue::ListenerSet::crd());
    assert_eq!(
        <ListenerSet as kube::Resource>::url_path(&(), Some("prod")),
        "/apis/gateway.networking.k8s.io/v1/namespaces/prod/listenersets"
    );
}
