//! Feature `kube`: typed writes on `Api<K>`, and kube's own traits for generated types.

mod api;
pub(crate) mod apply;
mod apply_body;
pub(crate) mod endpoint;
pub(crate) mod hand_over;
pub(crate) mod install;
mod merge;
pub(crate) mod merge_patch;
pub(crate) mod owners;
mod published;
pub(crate) mod same_object;
mod selector;
mod shared_status;
pub(crate) mod stale_times;
mod traits;
pub(crate) mod whole_object;

pub use api::ApiExt;
pub use install::install_crds;
use serde::Serialize;
use serde_json::Value;
pub use traits::{from_dynamic, to_dynamic, to_object_list};

/// The error for a request that is not sent.
pub(crate) fn refusal(reason: impl Into<String>) -> kube::Error {
    kube::Error::BuildRequest(kube::core::request::Error::Validation(reason.into()))
}

/// An error as the server would give it.
pub(crate) fn failure(message: &str, reason: &str, code: u16) -> kube::Error {
    kube::Error::Api(kube::core::Status::failure(message, reason).with_code(code).boxed())
}

pub(crate) fn to_json(value: &impl Serialize) -> kube::Result<Value> {
    serde_json::to_value(value).map_err(kube::Error::SerdeError)
}

/// A field of an object's metadata. An empty one stands for none, as it does on the server.
pub(crate) fn text_at<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object["metadata"][key].as_str().filter(|text| !text.is_empty())
}

pub(crate) fn is_not_found(error: &kube::Error) -> bool {
    matches!(error, kube::Error::Api(status) if status.code == 404)
}

/// Refuses the owners that `with_owner` has found to be elsewhere, and says why, which the server cannot.
fn check_owners(body: &Value, is_namespaced: bool) -> kube::Result<()> {
    let is_elsewhere = !is_namespaced && text_at(body, "namespace").is_some();
    let mut owners = body["metadata"]["ownerReferences"].as_array().into_iter().flatten();
    owners.find(|owner| is_elsewhere || owner["uid"] == "").map_or(Ok(()), |owner| {
        Err(refusal(format!(
            "the owner {} must come from the server, and be in this object's namespace or in none; \
             set the namespace first, and then call `with_owner`",
            owner["name"]
        )))
    })
}
