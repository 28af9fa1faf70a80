//! Generated types against a real kube-apiserver. Run them with `dev/scripts/test-cluster`.

mod catalogue;
mod controller;
mod corners;
mod derive;
mod kubectl;
mod merge;
mod ownership;
mod runtime;
mod skew;
