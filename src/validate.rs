//! Checking objects without a cluster.

/// Adds the methods of the `validate` feature to a Resource.
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_validate {
    ($resource:ident) => {};
}
