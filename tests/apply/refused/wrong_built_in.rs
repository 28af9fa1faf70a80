use crds::prelude::*;
use k8s_openapi::api::apps::v1 as apps;
use kube::api::{Api, PatchParams};

crds::crd_types!("$CRDS_FIXTURES/openapi.json");

fn write(deployments: &Api<apps::Deployment>, params: &PatchParams) {
    let _ = deployments.apply(&DeploymentPatch::new("fits"), params);
    let _ = deployments.apply(&NamespacePatch::new("of another kind"), params);
}

fn main() {}
