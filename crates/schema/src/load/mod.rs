//! From files and folders, in any of the forms that people have, to their definitions.

mod conform;
mod drift;
mod error;
mod file;
mod folder;
pub mod kustomize;
mod metadata;
mod objects;
mod openapi;
mod patch;
mod set;
mod v1beta1;

pub use error::{FolderError, LoadError};
pub use file::{CrdFile, load};
pub use folder::{
    LOCK_FILE, crd_files, crd_files_among, crd_files_except, is_yaml_or_json, load_folder, read_folder,
    read_folder_except,
};
pub use objects::{line_of, objects};
pub use set::{Conflict, CrdSet, Member, SelectError, names_kind};

/// The `kind` of a definition.
pub const KIND: &str = "CustomResourceDefinition";
/// The only `apiVersion` of a definition that servers still take.
pub const V1: &str = "apiextensions.k8s.io/v1";
const V1BETA1: &str = "apiextensions.k8s.io/v1beta1";
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";
