use crds::k8s_openapi::api::core::v1::{ResourceRequirements, SecretKeySelector, ServicePort};

crds::crd_types!("$CRDS_FIXTURES/embedding.yaml");

fn main() {
    let _: RunnerSpecKey = SecretKeySelector::default().into();
    let _: RunnerSpecLookalike = SecretKeySelector::default().into();
    let _: RunnerSpecLookalike = ServicePort::default().into();
    let _: RunnerSpecRate = ResourceRequirements::default().into();
}
