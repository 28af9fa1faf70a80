//! Text as Go's standard library reads it, where Rust's libraries read it differently.

pub(crate) mod mail;
pub(crate) mod net;
pub(crate) mod regex;
pub(crate) mod time;
pub(crate) mod url;
