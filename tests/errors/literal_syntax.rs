crds::crd_types!("$CRDS_FIXTURES/mapping.yaml");

const TEAM: &str = "team";

fn main() {
    let base = SampleSpecPatch::default();
    let _ = crds::object!({ zone: "a" });
    let _ = crds::object!(SampleSpecPatch { zone: "a", zone: "b" });
    let _ = crds::object!(SampleSpecPatch { limits: { "cpu": 1, "cpu": 2 } });
    let _ = crds::object!(SampleSpecPatch { toleration: { tolerationSeconds: 5 } });
    let _ = crds::object!(SampleSpecPatch { zone: "a" small: 1 });
    let _ = crds::object!(SampleSpecPatch { zone: , small: 1,, });
    let _ = crds::object!(SampleSpecPatch { toleration: { key = "a" } });
    let _ = crds::object!(SampleSpecPatch { tolerations: [key: "a"] });
    let _ = crds::object!(SampleSpecPatch { limits: { nvidia.com/gpu: 1 } });
    let _ = crds::object!(SampleSpecPatch { limits: { "cpu": 1, memory: 2 } });
    let _ = crds::object!(SampleSpecPatch { limits: { TEAM: 1 } });
    let _ = crds::object!(SampleSpecPatch { zone: "a", ..&base, ..&base });
    let _ = crds::object!(SampleSpecPatch { tags: [...base.tags] });
}
