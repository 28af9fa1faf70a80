//! The generated types, as a user meets them.

mod building;
mod conversions;
mod equality;
mod errors;
mod flatten;
mod metadata;
mod misfits;
mod names;
mod options;
mod reading;

crds::crd_types!("crds/gateway/listenerset.yaml");
crds::crd_types!("tests/fixtures/mapping.yaml");
crds::crd_types!("tests/fixtures/widget.yaml", "tests/fixtures/pruning.yaml");
