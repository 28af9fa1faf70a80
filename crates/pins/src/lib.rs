//! A folder of pinned CRD files: `crds.toml` names the sources, `crds.lock` holds each file's
//! origin and digest, and the files lie at `FAMILY/KIND.yaml`.
//!
//! A [`Folder`] is read once. Its methods fetch into memory and return a [`Transaction`], and
//! only [`Transaction::commit`] writes. HTTP needs the `http` feature.

mod definition;
mod digest;
mod edit;
mod error;
mod fetch;
mod folder;
#[cfg(feature = "http")]
mod http;
mod kind;
mod lock;
mod manifest;
mod name;
mod source;
mod toml;
mod transaction;
mod url;
mod verifier;

pub use definition::Definition;
pub use digest::Digest;
pub use edit::LocalEdits;
pub use error::{Error, FetchError, Invalid};
pub use fetch::Fetcher;
pub use folder::{Disagreement, FileState, Folder};
pub use kind::PinnedKind;
pub use lock::{Lock, Pin};
pub use manifest::{Family, Manifest};
pub use name::{FamilyName, PinPath};
pub use source::{GitHubFile, Source};
pub use transaction::Transaction;
pub use url::Url;
