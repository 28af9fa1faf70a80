crds::crd_types!("$CRDS_FIXTURES/bad/broken.yaml");
crds::crd_types!("$CRDS_FIXTURES/bad/template.yaml");
crds::crd_types!("$CRDS_FIXTURES/bad/object.yaml");
crds::crd_types!("$CRDS_FIXTURES/folder", "$CRDS_FIXTURES/folder/pinned");
crds::crd_types!("$CRDS_FIXTURES/folder", "$CRDS_FIXTURES/bad/other-group.yaml");
crds::crd_types!("$CRDS_FIXTURES/../errors");
crds::crd_types!("$NO_SUCH_VARIABLE/a.yaml");
crds::crd_types!("/no/such/file.yaml");

fn main() {}
