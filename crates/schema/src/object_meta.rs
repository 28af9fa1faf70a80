//! The server reads `metadata` as Go's `ObjectMeta`, whatever a CRD says about it.

use std::sync::LazyLock;

use serde_json::Value;

use crate::Schema;

/// The schema of the `metadata` of an object or an embedded resource.
///
/// Go leaves out a field that is empty or zero, unless it is `required` or `nullable` here.
pub fn object_meta() -> &'static Schema<'static> {
    static JSON: LazyLock<Value> =
        LazyLock::new(|| serde_json::from_str(include_str!("object_meta.json")).expect("it is JSON"));
    static SCHEMA: LazyLock<Schema<'static>> = LazyLock::new(|| Schema::new(&JSON));
    &SCHEMA
}
