//! One manifest to the text of its `object!`.

mod layout;
mod metadata;
mod scalars;
mod typed;

use crds_codegen::{RustApi, RustKind};
use crds_schema::Step;
use serde_json::Value;

/// Which of a kind's types a literal has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The whole object.
    Resource,
    /// The body of an apply.
    Patch,
}

/// A manifest in Rust.
pub struct Literal {
    /// One expression, without a line end after it.
    pub code: String,
    /// What the compiler will not check.
    pub warnings: Vec<Fault>,
}

/// A part of a manifest that its type cannot hold or check. It quotes no value, since that may be a secret.
#[derive(Debug)]
pub struct Fault {
    /// From the root of the manifest.
    pub path: Vec<Step>,
    /// What is wrong there.
    pub message: String,
}

/// Fails with all that the type cannot hold.
pub fn literal(api: &RustApi, kind: &RustKind, role: Role, manifest: &Value) -> Result<Literal, Vec<Fault>> {
    let mut reader = typed::Reader::new(api, role);
    let (root, mut fields) = (&api.paths[kind.root], manifest.as_object().cloned().unwrap_or_default());
    fields.retain(|key, _| key != "apiVersion" && key != "kind");
    let body = reader.structure(root, &fields);
    if !reader.faults.is_empty() {
        return Err(reader.faults);
    }
    let name = reader.type_at(root).name.as_ref().expect("a root has a name");
    Ok(Literal { code: format!("crds::object!({name} {})", layout::top(&body)), warnings: reader.warnings })
}
