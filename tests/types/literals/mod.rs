//! `object!`. What it refuses is in `tests/errors`.

mod collections;
mod foreign;
mod free_form;
mod structs;
mod values;
