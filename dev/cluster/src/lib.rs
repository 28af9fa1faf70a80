//! What the cluster tests share.

mod cluster;
mod tap;

pub use cluster::{Cluster, eventually, refusal};
pub use tap::{Tap, Watches};
