//! Feature `kube`: typed writes on `Api<K>`, and kube's own traits for generated types.

mod api;
mod apply_body;
mod merge_patch;
mod traits;

pub use api::ApiExt;
pub use traits::{crd_with_version_first, from_dynamic, to_dynamic, to_object_list};

/// The error for a request that is not sent.
fn refusal(reason: &str) -> kube::Error {
    kube::Error::BuildRequest(kube::core::request::Error::Validation(reason.to_owned()))
}
