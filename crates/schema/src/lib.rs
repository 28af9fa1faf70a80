//! A checked model of a CustomResourceDefinition and, with the `load` feature, the way from a file
//! to it.
//!
//! This is a part of the `crds` crate, and has no stable interface of its own.

mod awaited;
mod constraints;
mod crd;
pub mod grammar;
#[cfg(feature = "load")]
mod load;
mod object_meta;
pub mod packed;
mod schema;
mod secret;
pub mod status;
mod step;
mod text;
mod version;

pub use awaited::{Awaited, SUCCESSES};
pub use constraints::{Bound, Bounds, Junctors, NamedType, Size, ValidationRule};
pub use crd::{Conversion, Crd, InvalidCrd};
#[cfg(feature = "load")]
pub use load::{
    Conflict, CrdFile, CrdSet, FolderError, KIND, LOCK_FILE, LoadError, Member, SelectError, V1, crd_files,
    crd_files_among, crd_files_except, is_yaml_or_json, kustomize, line_of, load, load_folder, names_kind, objects,
    read_folder, read_folder_except,
};
pub use object_meta::object_meta;
pub use schema::{Additional, ListType, Property, Schema, Type};
pub use secret::secret_values;
pub use step::Step;
pub use text::{did_you_mean, is_unprintable, printable, slips};
pub use version::{PrinterColumn, Scale, Version, VersionPriority};
