//! A checked model of a CustomResourceDefinition and, with the `load` feature, the way from a file
//! to it.
//!
//! This is a part of the `crds` crate, and has no stable interface of its own.

mod crd;
#[cfg(feature = "load")]
mod load;
mod schema;
mod version;

pub use crd::{Crd, InvalidCrd};
#[cfg(feature = "load")]
pub use load::{LOCK_FILE, LoadError, crd_files, load};
pub use schema::{Array, ListType, Object, Property, Schema, Type};
pub use version::{Version, VersionPriority};
