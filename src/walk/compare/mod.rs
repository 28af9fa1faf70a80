//! Equality, order and hash of every generated struct. All three are those of its JSON.

mod equality;
mod hash;
mod json;
mod order;

pub(super) use equality::are_equal;
pub use equality::{are_lists_equal, equal};
pub use hash::hash;
pub(crate) use hash::hash_json;
pub use order::FieldOrder;
pub(crate) use order::compare;
pub(crate) use order::order;
