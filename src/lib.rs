//! Kubernetes resources in Rust: types straight from CRD files, objects as brief as YAML, and applies with no needless
//! write. It works with [kube](https://docs.rs/kube).
//!
//! ```no_run
//! # #[cfg(feature = "__kube")] mod example {
//! use crds::{Applier, Desired, object};
//!
//! // 1. Make types of a CRD file: your own, or one that `cargo crds add gateway` has pinned.
//! crds::crd_types!("crds/gateway/listenerset.yaml");
//!
//! async fn open_shop(client: kube::Client) -> Result<(), crds::Failure> {
//!     // 2. Write an object. The compiler checks each key, each value, and that no required field is missing.
//!     let listeners = object!(ListenerSet {
//!         metadata: { name: "shop" },
//!         spec: { parent_ref: { name: "edge" }, listeners: [{ name: "web", port: 80, protocol: "HTTP" }] },
//!     });
//!
//!     // 3. Say which objects should exist, and have that applied.
//!     let desired = Desired::named("shop").in_namespace("prod").with(listeners);
//!     Applier::new(client, "shop-deployer").apply(&desired).await?;
//!     Ok(())
//! }
//! # }
//! ```
//!
//! Most programs need only these, and `use crds::prelude::*` for methods such as `with_label`:
//!
//! | To | Use | Read |
//! |---|---|---|
//! | make types of a CRD | [`crd_types!`] | [Pins](manual::pins), [the generated types](manual::types) |
//! | write an object of any kind | [`object!`] | |
//! | deploy objects, or keep an operator's children | `Desired` and `Applier` | [Sets](manual::sets) |
//! | report a status, or judge one | [`ConditionUpdate`], [`readiness`] | [Conditions](manual::apply#conditions) |
//!
//! [The tutorial](manual::tutorial) leads from `cargo new` to a running operator, and the [`manual`] has the rest.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `kube` | `Applier`, single writes and kube's traits, for kube 5 |
//! | `kube-3`, `kube-4` | those for an older kube. Also write `default-features = false`. |
//! | `k8s-openapi-0.27`, `k8s-openapi-0.28` | only the types, for an older k8s-openapi. Also write `default-features = false`. |
//! | `validate` | the API server's verdict and defaults, without a cluster |
//! | `yaml` | manifests that kubectl reads as they were meant |
//! | `ord` | `Eq`, `Hash` and `Ord` on every struct |
//! | `schemars` | `JsonSchema`, for using a generated type in your own CRD |

#![cfg_attr(docsrs, feature(doc_cfg), doc(auto_cfg(hide(feature, values("__kube", "k8s-openapi-0.29")))))]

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
#[cfg(doc)]
pub mod manual;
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
#[cfg_attr(docsrs, doc(cfg(feature = "kube")))]
pub use applier::{Applier, Change, Desired, Failure, FieldChange, Outcome, Report};
pub use built_in::BuiltIn;
pub use compact::Compact;
pub use conditions::{ConditionUpdate, ConditionView};
pub use convert::{ConvertError, convert};
#[cfg(feature = "validate")]
#[doc(inline)]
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
#[cfg_attr(docsrs, doc(cfg(feature = "kube")))]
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

#[doc = crds_macro::manual_page!("macro.md")]
#[macro_export]
macro_rules! crd_types {
    // Passing `$crate` lets the caller rename this crate.
    ($($arguments:tt)*) => {
        $crate::__private::crd_types! { [$crate] $($arguments)* }
    };
}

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

    #[cfg(feature = "__kube")]
    pub use crate::applier::is_skipped;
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
