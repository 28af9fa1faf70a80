crds::crd_types!();
crds::crd_types!(concat!(env!("OUT_DIR"), "/a.yaml"));
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", spec = required);
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", derive = { WidgetSpek = [Mine] });
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", docs = true);
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", version = "v1");
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", versions = ["v9"]);
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", versions = every);
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", version = "v1", versions = all);
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", kinds = ["Gizmo"]);
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", rename = { WidgetSpecOwnr = Owner });
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", rename = { WidgetSpecOwner = Gadget });
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", replace = { WidgetPatch = String });
crds::crd_types!("$CRDS_FIXTURES/versions.yaml", replace = { WidgetSpec = String, WidgetSpecOwner = String });

fn main() {}
