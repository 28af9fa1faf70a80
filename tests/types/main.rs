//! The generated types, as a user meets them.

mod building;
mod built_in;
mod conditions;
mod conversions;
mod core_types;
mod equality;
mod errors;
mod flatten;
mod literals;
mod metadata;
mod misfits;
mod names;
mod options;
mod own_traits;
mod reading;
mod traits;

crds::crd_types!("crds/gateway/listenerset.yaml");
crds::crd_types!("tests/fixtures/mapping.yaml");
crds::crd_types!("tests/fixtures/widget.yaml", "tests/fixtures/pruning.yaml");

mod runners {
    crds::crd_types!("tests/fixtures/embedding.yaml", versions = all);
}
