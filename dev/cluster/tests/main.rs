//! Generated types against a real kube-apiserver. Run them with `dev/scripts/test-cluster`.

mod any_kube;
mod built_in;
#[cfg(feature = "catalogue")]
mod catalogue;
mod compact;
mod conditions;
mod controller;
mod corners;
mod deployer;
mod derive;
mod install;
mod kubectl;
mod losses;
mod merge;
mod merge_races;
mod operator;
mod ownership;
mod preconditions;
mod readiness;
mod runtime;
mod sets;
mod skew;
mod stored_values;
mod webhook;
mod widgets;
