//! The types of other projects' CRDs.

#[cfg(feature = "catalogue")]
pub mod catalogue;
pub mod comparison;
#[cfg(feature = "catalogue")]
pub mod imported;

/// Files that nothing was tuned to, with one macro call for each.
#[cfg(feature = "wild")]
pub mod wild {
    /// The bound also proves that the types are `Send` and `Sync`.
    const fn is_resource<K: crds::CustomResource>() {}

    include!(concat!(env!("OUT_DIR"), "/wild.rs"));
}
