//! What the cluster tests share. It is a library so that editing a test doesn't compile the catalogue again.

#![cfg(feature = "outside")]

mod cluster;
#[cfg(feature = "catalogue")]
mod kinds;

pub use cluster::{Cluster, eventually, refusal};
#[cfg(feature = "catalogue")]
pub use kinds::{Kind, kinds};
