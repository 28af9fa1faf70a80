//! Values that the server stores although they strain the Rust types.

use std::pin::pin;

use crds::prelude::*;
use futures::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::core::DeserializeGuard;
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, ResourceExt};
use serde_json::json;

use crate::widgets::*;

#[tokio::test]
async fn a_guard_keeps_a_watch_alive_past_an_integer_that_overflows() {
    let (cluster, api, _) = stored().await;
    let guarded = Api::<DeserializeGuard<Widget>>::default_namespaced(cluster.client.clone());
    let mut changes = pin!(watcher(guarded, watcher::Config::default()).applied_objects());
    assert!(changes.next().await.unwrap().unwrap().0.is_ok());

    let lenient = Api::<WidgetPatch>::default_namespaced(cluster.client.clone());
    let resize = async |size: u32| {
        lenient.patch("one", &PatchParams::default(), &Patch::Merge(json!({"spec": {"size": size}}))).await.unwrap()
    };
    assert_eq!(resize(3_000_000_000).await.unknown_field_paths(), ["spec.size"]);
    assert!(api.list(&Default::default()).await.unwrap_err().to_string().contains("spec.size"));
    let unreadable = changes.next().await.unwrap().unwrap();
    assert_eq!(unreadable.name_any(), "one");
    assert!(unreadable.0.unwrap_err().error.starts_with("spec.size: expected a 32-bit integer"));

    resize(2).await;
    assert_eq!(changes.next().await.unwrap().unwrap().0.unwrap().spec.unwrap().size, 2);
}

#[tokio::test]
async fn a_status_that_overflows_is_listed_and_written_back() {
    let (_cluster, api, _) = stored().await;
    let status = json!({"ready": true, "replicas": 1, "checksum": 3_000_000_000u32});
    api.patch_status("one", &PatchParams::default(), &Patch::Merge(json!({"status": status}))).await.unwrap();
    let listed = api.list(&Default::default()).await.unwrap().items.remove(0);
    assert_eq!(listed.unknown_field_paths(), ["status.checksum"]);
    assert_eq!(json!(api.replace_status("one", &Default::default(), &listed).await.unwrap().status), status);
}

#[tokio::test]
async fn a_long_key_is_applied_and_a_huge_one_is_extracted() {
    let (_cluster, api, _) = stored().await;
    let tags = ["k".repeat(1100), "\"\\:".repeat(400), "\u{85}".repeat(200)].map(|key| (key.clone(), key));
    let spec = WidgetSpecPatch::default().with_tags(tags).with_ports([WidgetSpecPortsPatch::new((1 << 53) + 1)]);
    let patch = WidgetPatch::new("one").in_namespace("default").with_spec(spec);
    let applied = api.apply(&patch, &PatchParams::apply("me")).await.unwrap();
    // The server rounds the key when it next rewrites `managedFields`.
    let live = api.merge(&applied, &applied.clone().with_label("new", "2"), &PatchParams::default()).await.unwrap();
    assert!(json!(live.metadata).to_string().contains("9007199254740992"));
    assert_eq!(live.extract("me").unwrap().without_preconditions(), patch);
}
