//! The ways from a struct to its `dyn Struct`.

use super::Struct;
pub use super::outlined::{exclusive, shared};

/// Lets this crate, and no other, walk a `T`. A public trait holds one in place of a [`Struct`] bound,
/// whose methods would show in users' generic code.
pub struct AsStruct<T> {
    pub(crate) shared: fn(&T) -> &dyn Struct,
    pub(crate) exclusive: fn(&mut T) -> &mut dyn Struct,
}

impl<T: Struct> AsStruct<T> {
    /// The only one.
    pub const NEW: Self = Self { shared, exclusive };
}
