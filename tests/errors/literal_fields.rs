use crds::object;

crds::crd_types!("$CRDS_FIXTURES/mapping.yaml", "$CRDS_FIXTURES/nesting.yaml");

fn main() {
    let _ = object!(SamplePatch { spec: { toleration: { toleration_second: 5 } } });
    let _ = object!(SamplePatch { metadata: { lables: { "a": "b" } } });
    let _ = object!(SampleSpecPatch { zon: "a", ..Default::default() });

    let _ = object!(Sample { metadata: { name: "a" } });
    let _ = object!(Sample { spec: { active: true } });
    let _ = object!(SampleSpecPatch { ports: [{ protocol: "UDP" }] });
    let _ = object!(SampleSpecPatch { atomic_ref: {} });
    let _ = object!(crds::LabelSelector { match_expressions: [{ key: "app" }] });

    let _ = object!(SampleSpecPatch { mode: "Quick" });
    let _ = object!(Nest { rows: [["Up", "up"]] });
    let _ = object!(crds::ConditionPatch { r#type: "Ready", status: "true" });
}
