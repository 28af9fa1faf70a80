//! The generated types, as a user meets them.

mod building;
mod conversions;
mod errors;
mod names;
mod options;
mod reading;

crds::crd_types!("crds/gateway/listenerset.yaml");
crds::crd_types!("tests/fixtures/mapping.yaml");
