//! Rust types for Kubernetes custom resources, straight from CRD files.
//!
//! Start with [`crd_types!`]. Then the [`manual`] describes the types that it generates.
//! The repository's `docs/tutorial.md` leads from `cargo new` to a running controller.

#[cfg(not(any(feature = "k8s-openapi-0.27", feature = "k8s-openapi-0.28", feature = "k8s-openapi-0.29")))]
compile_error!(
    "crds needs to know your version of kube. Give it the feature `kube-3`, `kube-4` or `kube-5`, or if you don't use kube, \
     `k8s-openapi-0.27`, `k8s-openapi-0.28` or `k8s-openapi-0.29`."
);

#[cfg(feature = "k8s-openapi-0.27")]
pub extern crate k8s_openapi_27 as k8s_openapi;
#[cfg(feature = "k8s-openapi-0.28")]
pub extern crate k8s_openapi_28 as k8s_openapi;
#[cfg(feature = "kube-3")]
extern crate kube_3 as kube;
#[cfg(feature = "kube-4")]
extern crate kube_4 as kube;

#[cfg(feature = "__kube")]
mod applier;
mod built_in;
mod compact;
mod conditions;
mod convert;
mod definition;
mod expand;
mod extract;
mod json_schema;
#[doc(hidden)]
pub mod literal;
mod metadata;
mod owner;
mod readiness;
mod ready_made;
mod resource;
mod setter;
mod unknown_fields;
#[cfg(feature = "validate")]
mod validate;
mod walk;
#[cfg(feature = "__kube")]
mod writes;
#[cfg(feature = "yaml")]
mod yaml;

#[cfg(feature = "__kube")]
pub use applier::{Applier, Change, Desired, Failure, FieldChange, Outcome, Report};
pub use built_in::BuiltIn;
pub use compact::Compact;
pub use conditions::{ConditionUpdate, ConditionView};
pub use convert::{ConvertError, convert};
#[cfg(feature = "validate")]
pub use crds_validate::{KubeVersion, Reason, Step, Violation, Violations, validate_crd, validate_crd_text};
pub use extract::ExtractError;
#[cfg(feature = "schemars")]
pub use json_schema::whole_schema;
#[cfg(feature = "k8s-openapi-0.29")]
pub use k8s_openapi;
pub use k8s_openapi::jiff;
pub use metadata::WithMetadata;
pub use owner::Owner;
pub use readiness::{Readiness, has_condition, is_ready, readiness};
pub use ready_made::{
    Condition, ConditionPatch, ConditionStatus, DateTime, IntOrString, LabelSelector, LabelSelectorRequirement,
};
pub use resource::{CustomResource, ResourcePatch, StatusSubresource, TakesPatch};
pub use unknown_fields::UnknownFields;
#[cfg(feature = "validate")]
pub use validate::{Validate, ValidateCrd, ValidateKind};
pub use walk::UnknownFieldPaths;
#[cfg(feature = "__kube")]
pub use writes::{ApiExt, install_crds};
#[cfg(feature = "yaml")]
pub use yaml::{YamlError, from_yaml, from_yaml_documents, to_yaml, to_yaml_documents};
pub use {serde, serde_json};

/// The supertraits that keep other crates from implementing ours.
mod sealed {
    #[cfg(feature = "__kube")]
    pub trait Api {}
    pub trait Generated {}
    pub trait Owner {}
    pub trait Target {}
}

/// The traits whose methods generated types are meant to be used with.
pub mod prelude {
    #[cfg(feature = "__kube")]
    pub use crate::ApiExt as _;
    pub use crate::{UnknownFieldPaths as _, WithMetadata as _};
    #[cfg(feature = "validate")]
    pub use crate::{Validate as _, ValidateCrd as _, ValidateKind as _};
}

#[doc = include_str!("../docs/macro.md")]
#[macro_export]
macro_rules! crd_types {
    // Passing `$crate` lets the caller rename this crate.
    ($($arguments:tt)*) => {
        $crate::__private::crd_types! { [$crate] $($arguments)* }
    };
}

/// How to use the generated types.
pub mod manual {
    #[doc = include_str!("../docs/types.md")]
    pub mod types {}

    #[cfg(feature = "__kube")]
    #[doc = include_str!("../docs/sets.md")]
    pub mod sets {}

    #[cfg(all(feature = "__kube", feature = "schemars", feature = "yaml"))]
    #[doc = include_str!("../docs/apply.md")]
    pub mod apply {}
}

/// Runs the examples of the other pages.
#[cfg(all(doctest, feature = "__kube"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/kopium.md")]
struct OtherPages;

/// What generated code calls. Not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use std::default::Default;
    pub use std::option::Option::None;

    #[cfg(feature = "__kube")]
    pub use ::kube::core as kube;
    pub use crds_macro::crd_types;
    #[cfg(feature = "validate")]
    pub use crds_validate::Validator;
    pub use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
    pub use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ListMeta, ObjectMeta};
    #[cfg(feature = "schemars")]
    pub use schemars;

    pub use crate::built_in::{BuiltInPatch, KindId, kind_number};
    pub use crate::conditions::{ConditionRules, find_condition, set_condition, with_condition};
    pub use crate::convert::from_core;
    pub use crate::definition::Definition;
    pub use crate::expand::auto_traits::Layer;
    pub use crate::extract::extract_from;
    pub use crate::json_schema::{json_schema, origin};
    pub use crate::resource::{desired_state, is_instance, or_default};
    pub use crate::setter::{list, map, named};
    #[cfg(feature = "validate")]
    pub use crate::validate::LazyValidator;
    pub use crate::walk::access::*;
    pub use crate::walk::*;
    #[cfg(feature = "__kube")]
    pub use crate::writes::{from_dynamic, to_dynamic, to_object_list};

    pub const NO_UNKNOWN_FIELDS: crate::UnknownFields = crate::UnknownFields::new();
}
