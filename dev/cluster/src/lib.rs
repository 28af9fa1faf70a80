//! What the cluster tests share.

mod cluster;
mod tap;

pub use cluster::{Cluster, eventually, refusal};
pub use tap::{Tap, Watches};

/// Runs the examples of the pages that need the catalogue.
#[cfg(all(doctest, feature = "outside"))]
#[doc = include_str!("../../../docs/built-in.md")]
#[doc = include_str!("../../../docs/catalogue.md")]
struct Pages;
