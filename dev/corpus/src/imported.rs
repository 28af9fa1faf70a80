//! Real manifests as the literals that `cargo crds import` makes of them. The build script draws them.

use serde_json::Value;

use crate::catalogue::written;

/// One manifest.
pub struct Imported {
    /// `FAMILY.jsonl:LINE`.
    pub place: &'static str,
    /// The literal of its Resource.
    pub code: &'static str,
    /// The JSON of what that builds.
    pub resource: fn() -> serde_json::Result<Value>,
    /// The JSON that the literal of its Patch builds.
    pub patch: fn() -> serde_json::Result<Value>,
}

/// Some of each family.
#[allow(deprecated)]
pub static IMPORTED: &[Imported] = include!(concat!(env!("OUT_DIR"), "/imported.rs"));
