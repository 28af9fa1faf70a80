#![doc = include_str!("../README.md")]

mod condition;
mod condition_view;
mod convert;
mod date_time;
mod definition;
mod expand;
mod int_or_string;
mod label_selector;
mod metadata;
mod resource;
mod unknown_fields;
mod validate;
mod walk;

pub use condition::{Condition, ConditionPatch, ConditionStatus};
pub use condition_view::ConditionView;
pub use convert::{ConvertError, convert};
pub use date_time::DateTime;
pub use int_or_string::IntOrString;
pub use k8s_openapi::{self, jiff};
pub use label_selector::{LabelSelector, LabelSelectorRequirement};
pub use metadata::{Owner, WithMetadata};
pub use resource::{CustomResource, ResourcePatch, StatusSubresource};
pub use unknown_fields::UnknownFields;
pub use {serde, serde_json};

/// The traits whose methods generated types are meant to be used with.
pub mod prelude {
    pub use crate::WithMetadata as _;
}

#[doc = include_str!("../docs/macro.md")]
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
    pub use crds_macro::crd_types;
    pub use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
    pub use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ListMeta, ObjectMeta};

    pub use crate::condition_view::find_condition;
    pub use crate::definition::Definition;
    pub use crate::expand::setter::{list, map, named};
    pub use crate::resource::{desired_state, is_instance};
    pub use crate::walk::*;
}
