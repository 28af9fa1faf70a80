//! Feature `kube`: typed writes on `Api<K>`, and kube's own traits for generated types.

mod api;
mod apply;
mod apply_body;
mod built_in_api;
mod install;
mod merge;
mod merge_patch;
mod object_api;
mod same_object;
mod selector;
mod traits;

use std::fmt::Debug;

pub use api::ApiExt;
pub use built_in_api::BuiltInApiExt;
pub use install::install_crds;
pub use object_api::ObjectApiExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use traits::{crd_with_version_first, from_dynamic, to_dynamic, to_object_list};

/// What `Api<K>` needs of `K` to write it.
trait Served: kube::Resource + Clone + Debug + DeserializeOwned {}

impl<K: kube::Resource + Clone + Debug + DeserializeOwned> Served for K {}

/// The error for a request that is not sent.
fn refusal(reason: impl Into<String>) -> kube::Error {
    kube::Error::BuildRequest(kube::core::request::Error::Validation(reason.into()))
}

/// An error as the server would give it.
fn failure(message: &str, reason: &str, code: u16) -> kube::Error {
    kube::Error::Api(kube::core::Status::failure(message, reason).with_code(code).boxed())
}

fn to_json(value: &impl Serialize) -> kube::Result<Value> {
    serde_json::to_value(value).map_err(kube::Error::SerdeError)
}

/// An empty value stands for none, as it does on the server.
fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.is_empty())
}
