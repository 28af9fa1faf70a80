//! A folder of pinned CRD files: `crds.toml` names the sources, `crds.lock` holds each file's
//! origin and digest, and the files lie at `FAMILY/KIND.yaml`.
//!
//! A [`Folder`] is read once. Its methods fetch into memory and return a [`Transaction`], and
//! only [`Transaction::commit`] writes. HTTP needs the `http` feature.

/// The other comparisons of a type that has its own `Ord`.
macro_rules! order_by_cmp {
    ($ty:ty) => {
        impl PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $ty {}
    };
}

mod add;
pub mod catalogue;
mod check;
mod definition;
mod digest;
mod error;
mod fetch;
mod folder;
mod glob;
#[cfg(feature = "http")]
mod http;
mod kind;
mod lock;
mod loss;
mod manifest;
mod name;
mod network;
mod record;
mod source;
mod stage;
mod sync;
mod toml;
mod transaction;
mod update;
mod verifier;

pub use check::Disagreement;
pub use definition::{Definition, Selection};
pub use digest::Digest;
pub use error::{Error, FetchError, Invalid};
pub use fetch::{Fetcher, Found, Loaded};
pub use folder::{FileState, Folder};
pub use glob::Glob;
pub use kind::PinnedKind;
pub use lock::{Lock, Pin};
pub use loss::Losses;
pub use manifest::{Family, Manifest};
pub use name::{FamilyName, PinPath};
pub use source::{Chart, ChartValues, GitHubPath, Source, Url};
pub use transaction::Transaction;
pub use update::{Update, Updated};
