//! A small CRD for the tests of writes that meet other writers.

use crds::prelude::*;
use crds_cluster_tests::Cluster;
use kube::Api;
use kube::api::{DeleteParams, PostParams};

crds::crd_types!("../../tests/fixtures/widget.yaml");

/// The server with one Widget, as it was created.
pub async fn stored() -> (Cluster, Api<Widget>, Widget) {
    let cluster = Cluster::with([Widget::crd()]).await;
    let api = Api::default_namespaced(cluster.client.clone());
    let widget = create(&api).await;
    (cluster, api, widget)
}

pub async fn create(api: &Api<Widget>) -> Widget {
    let widget = Widget::new("one", WidgetSpec::new(1).with_tags([("old", "1")])).with_label("old", "1");
    api.create(&PostParams::default(), &widget).await.unwrap()
}

pub async fn delete(api: &Api<Widget>) {
    api.delete("one", &DeleteParams::default()).await.unwrap();
}

pub fn edited(widget: &Widget, edit: impl FnOnce(WidgetSpec) -> WidgetSpec) -> Widget {
    widget.clone().with_spec(edit(widget.spec.clone().unwrap()))
}
