#![deny(deprecated)]

crds::crd_types!("$CRDS_FIXTURES/versions.yaml", versions = all);
crds::crd_types!("$CRDS_FIXTURES/mapping.yaml");

fn main() {
    let _nested_types_are_not_deprecated = v1beta1::WidgetSpec::default();
    let _: Option<v1beta1::Widget> = None;
    SampleSpec::default().with_mode("Fsat");
}
