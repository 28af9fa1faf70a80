//! Files to JSON documents and back, the way kubectl does it.
//!
//! This is a part of the `crds` crate, and has no stable interface of its own.

/// The methods of a visitor that gives one answer for every scalar that is not a string.
macro_rules! visit_other_scalars {
    ($answer:expr) => {
        visit_other_scalars!($answer; visit_unit() visit_none() visit_bool(bool) visit_f64(f64));
        visit_other_scalars!($answer; visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128));
    };
    ($answer:expr; $($method:ident($($value:ty)?))*) => {$(
        fn $method<E>(self $(, _: $value)?) -> Result<Self::Value, E> {
            Ok($answer)
        }
    )*};
}

mod document;
mod error;
mod json;
mod key;
mod lines;
mod probe;
mod respell;
mod scalar;
mod survey;
mod text;
mod value;
#[cfg(feature = "write")]
mod write;

pub use document::{Document, read_documents};
pub use error::{Error, ErrorKind};
pub use lines::{Lines, Position};
pub use scalar::{Scalars, resolve_plain};
pub use text::{decode, is_lfs_pointer, read_bytes, read_text};
#[cfg(feature = "write")]
pub use write::{in_manifest_order, to_manifest, to_string};

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 32 << 20;

/// How deep lists and maps may nest. serde_json fixes this number, and the YAML parser one more.
pub const MAX_DEPTH: usize = 127;

/// How many lists, maps and scalars a file may hold, apart from keys. Each costs hundreds of bytes to read.
pub const MAX_VALUES: usize = 2_000_000;

/// How many values a file's aliases may add to those written out in it.
pub const MAX_ALIASED_VALUES: usize = 400_000;

/// How much text a file's aliases may add.
pub const MAX_ALIASED_BYTES: usize = 64 << 20;
