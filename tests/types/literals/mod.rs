//! `object!`. What it refuses is in `tests/errors`.

mod collections;
mod foreign;
mod free_form;
#[cfg(feature = "yaml")]
mod imported;
mod structs;
mod values;
