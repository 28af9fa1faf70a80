use crds::object;
use k8s_openapi::api::core::v1::Toleration;

crds::crd_types!("$CRDS_FIXTURES/mapping.yaml");

fn main() {
    let (name, optional) = (String::new(), Some(String::new()));
    let _ = object!(SampleSpecPatch { small: "80" });
    let _ = object!(SampleSpecPatch { zone: 80 });
    let _ = object!(SampleSpecPatch { small: name.len() });
    let _ = object!(SampleSpecPatch { tags: &optional });
    let _ = object!(SampleSpecPatch { tags: ["a", 1.5] });
    let _ = object!(SampleSpecPatch { tags: [..name.len()] });
    let _ = object!(SampleSpecPatch { atomic_ref: Toleration::default() });
    let _ = object!(SampleSpec { active: true, zone: optional });

    let _ = object!(SampleSpecPatch { zone: ["a"] });
    let _ = object!(SampleSpecPatch { zone: {} });
    let _ = object!(SampleSpecPatch { mode: {} });
    let _ = object!(SampleSpecPatch { tolerations: { key: "a" } });
    let _ = object!(SampleSpecPatch { toleration: { "key": "a" } });
    let _ = object!(SampleSpecPatch { limits: { cpu: 1 } });
    let _ = object!(SampleSpecPatch { zone: null });
    let _ = object!(SampleSpecPatch { tags: [null] });
}
