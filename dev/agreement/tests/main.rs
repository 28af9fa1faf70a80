//! Agreement with a real API server. `recorded` reads its answers from the outside data, and `live` and
//! `definitions` ask the one that `dev/scripts/with-cluster` starts.

mod built_in;
mod cluster;
mod compare;
mod corpus;
mod definitions;
mod live;
mod mutate;
mod mutate_crd;
mod recorded;
mod releases;
mod rules;

use crds_validation_cases as cases;
