//! Ready-made Rust types for the CRDs that most clusters run.
//!
//! Each family is a Cargo feature and a module of the same name, with one module in it for each API
//! version: `crds_types::gateway::v1::ListenerSet`. None is on by default, and `full` turns on all.
//! The types are those of [`crds::crd_types!`], and [`prelude`] gives them their metadata methods.
//!
//! The upstream files have licences of their own, which the table gives. Those under the GPL or the AGPL are in
//! the package `crds-types-copyleft`, which you depend on only if you turn on one of their families.
//!
#![doc = include_str!(concat!(env!("OUT_DIR"), "/families.md"))]

pub use crds::prelude;

include!(concat!(env!("OUT_DIR"), "/families.rs"));
