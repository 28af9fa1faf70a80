//! Merge patches, on Argo CD's Application.

use crds::prelude::*;
use crds_cluster_tests::{Cluster, refusal};
use crds_types::argoproj::v1alpha1::*;
use kube::Api;
use kube::api::{PatchParams, PostParams};

async fn application() -> (Cluster, Api<Application>, Application) {
    let cluster = Cluster::with([Application::crd()]).await;
    let api = Api::default_namespaced(cluster.client.clone());
    let policy = ApplicationSpecSyncPolicy::default()
        .with_automated(ApplicationSpecSyncPolicyAutomated::default().with_prune(true))
        .with_sync_options(["CreateNamespace=true"]);
    let spec = ApplicationSpec::new(Default::default(), "default").with_sync_policy(policy);
    let created = api.create(&PostParams::default(), &Application::new("shop", spec)).await.unwrap();
    (cluster, api, created)
}

fn policy(application: &mut Application) -> &mut ApplicationSpecSyncPolicy {
    application.spec.sync_policy.as_mut().unwrap()
}

#[tokio::test]
async fn it_sets_and_clears_fields_beside_another_writer() {
    let (_cluster, api, before) = application().await;
    let params = PatchParams::default();
    api.merge(&before, &before.clone().with_label("meanwhile", "added"), &params).await.unwrap();

    let sync = ApplicationOperation::default().with_sync(ApplicationOperationSync::default().with_revision("main"));
    let mut after = before.clone().with_operation(sync);
    policy(&mut after).automated = None;
    let mut merged = api.merge(&before, &after, &params).await.unwrap();
    assert_eq!(policy(&mut merged).automated, None);
    assert_eq!((merged.operation, merged.spec), (after.operation, after.spec));
    assert_eq!(merged.metadata.labels.unwrap()["meanwhile"], "added");
}

#[tokio::test]
async fn it_refuses_to_overwrite_a_list_that_changed_meanwhile() {
    let (_cluster, api, before) = application().await;
    let add_option = async |before: &Application, option: &str| {
        let mut after = before.clone();
        policy(&mut after).sync_options.as_mut().unwrap().push(option.to_owned());
        api.merge(before, &after, &PatchParams::default()).await
    };
    let fresh = add_option(&before, "Theirs=true").await.unwrap();
    assert!(refusal(add_option(&before, "Ours=true").await).is_conflict());
    let mut merged = add_option(&fresh, "Ours=true").await.unwrap();
    assert_eq!(policy(&mut merged).sync_options.take().unwrap(), ["CreateNamespace=true", "Theirs=true", "Ours=true"]);
}
