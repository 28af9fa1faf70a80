use std::fmt::Debug;
use std::sync::OnceLock;

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use k8s_openapi::{ListableResource, Metadata};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::conditions::{ConditionView, find_condition};
use crate::definition::Definition;
use crate::extract::{Applier, ExtractError, extract};
use crate::metadata::drop_server_set;
use crate::sealed;
use crate::walk::{AsStruct, copy_struct};

/// Every generated Resource, for code that works with any of them.
pub trait CustomResource:
    ListableResource
    + Metadata<Ty = ObjectMeta>
    + Clone
    + Debug
    + Default
    + PartialEq
    + Serialize
    + DeserializeOwned
    + Send
    + Sync
    + 'static
{
    /// Its List.
    type List: Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + IntoIterator<Item = Self>;

    /// Its Patch.
    type Patch: ResourcePatch<Resource = Self> + From<Self>;

    /// The abbreviations that kubectl accepts.
    const SHORT_NAMES: &'static [&'static str];

    /// Whether `status` is written through `/status` alone.
    const HAS_STATUS_SUBRESOURCE: bool;

    /// The Patch that this field manager last applied, as `managedFields` records it: the fields that it
    /// still owns, with the name, namespace and `uid`. A manager that applied nothing gets those three alone.
    fn extract(&self, manager: &str) -> Result<Self::Patch, ExtractError> {
        extract(self, Applier { manager, subresource: "" })
    }

    /// The condition of this type, if the kind has conditions and the object has that one.
    fn condition(&self, r#type: &str) -> Option<ConditionView<'_>> {
        find_condition((Self::AS_STRUCT.shared)(self), r#type)
    }

    /// The definition of this kind, fit to install. It has all its versions, with this one first, since kube's CEL
    /// validation checks an object against the first.
    fn crd() -> CustomResourceDefinition {
        let mut crd = Self::definition().to_crd();
        let index = crd.spec.versions.iter().position(|listed| listed.name == Self::VERSION);
        index.into_iter().for_each(|index| crd.spec.versions[..=index].rotate_right(1));
        crd
    }

    /// Whether an apply of the status must first read what other managers have reported.
    #[doc(hidden)]
    const SHARES_STATUS: bool;

    #[doc(hidden)]
    const AS_STRUCT: AsStruct<Self>;

    #[doc(hidden)]
    fn definition() -> &'static Definition;
}

/// Every generated root Patch: the body of a server-side apply.
pub trait ResourcePatch:
    Metadata<Ty = ObjectMeta> + Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// The Resource that it patches.
    type Resource: CustomResource<Patch = Self>;

    #[doc(hidden)]
    const AS_STRUCT: AsStruct<Self>;
}

/// The types whose `Api` applies the Patch `P`: its Resource, that Resource's `Compact` form, and for a built-in kind also
/// k8s-openapi's type.
#[diagnostic::on_unimplemented(message = "`{P}` is not the Patch of `{Self}`")]
pub trait TakesPatch<P>: sealed::Target {}

impl<K: CustomResource> TakesPatch<K::Patch> for K {}

impl<K: CustomResource> sealed::Target for K {}

/// The Resources whose definition has a status subresource.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no status subresource",
    note = "its status is an ordinary field, which `apply` writes"
)]
pub trait StatusSubresource: CustomResource {
    /// Like [`extract`](CustomResource::extract), for what the manager applied to the subresource.
    fn extract_status(&self, manager: &str) -> Result<Self::Patch, ExtractError> {
        extract(self, Applier { manager, subresource: "status" })
    }
}

/// Whether an untyped object has this `apiVersion` and `kind`.
pub fn is_instance(json: &Value, api_version: &str, kind: &str) -> bool {
    json["apiVersion"] == api_version && json["kind"] == kind
}

/// The value, or else a default that is made once.
pub fn or_default<'a, T: Default>(value: &'a Option<T>, default: &'a OnceLock<T>) -> &'a T {
    value.as_ref().unwrap_or_else(|| default.get_or_init(T::default))
}

/// The Patch that asks for all that a client may set of `resource`.
pub fn desired_state<K: CustomResource>(mut resource: K) -> K::Patch {
    let mut metadata = std::mem::take(resource.metadata_mut());
    drop_server_set(&mut metadata);
    let mut patch = K::Patch::default();
    let except = K::HAS_STATUS_SUBRESOURCE.then_some("status");
    copy_struct((K::AS_STRUCT.shared)(&resource), (K::Patch::AS_STRUCT.exclusive)(&mut patch), except);
    *patch.metadata_mut() = metadata;
    patch
}

/// The group of an `apiVersion`, unless it is the core group.
pub(crate) fn group_of(api_version: &str) -> Option<&str> {
    Some(api_version.rsplit_once('/')?.0)
}
