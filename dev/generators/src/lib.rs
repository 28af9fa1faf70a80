//! Seeded inputs that several test packages and build scripts share.

pub mod awkward_json;
pub mod largest;
pub mod random;
pub mod schemas;
