//! What the cluster tests share.

mod cluster;

pub use cluster::{Cluster, eventually, refusal};
