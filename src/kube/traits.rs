//! What kube doesn't derive from k8s-openapi's traits.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta;
use kube::core::{DynamicObject, ObjectList, TypeMeta};

use crate::CustomResource;
use crate::walk::Object;

/// Implements kube's traits and conversions for a Resource and its List.
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_kube {
    ($resource:ident $list:ident $plural:literal $group:literal [$($spec:ty)?] [$($status:ty)?]) => {
        impl $crate::__private::kube::CustomResourceExt for $resource {
            #[inline]
            fn crd() -> $crate::__private::CustomResourceDefinition {
                $crate::__private::crd_with_version_first(Self::crd(), Self::VERSION)
            }

            #[inline]
            fn crd_name() -> &'static ::core::primitive::str {
                ::core::concat!($plural, ".", $group)
            }

            #[inline]
            fn api_resource() -> $crate::__private::kube::ApiResource {
                $crate::__private::kube::ApiResource::erase::<Self>(&())
            }

            #[inline]
            fn shortnames() -> &'static [&'static ::core::primitive::str] {
                <Self as $crate::CustomResource>::SHORT_NAMES
            }
        }

        $(impl $crate::__private::kube::object::HasSpec for $resource {
            type Spec = $spec;

            #[inline]
            fn spec(&self) -> &$spec {
                &self.spec
            }

            #[inline]
            fn spec_mut(&mut self) -> &mut $spec {
                &mut self.spec
            }
        })?

        $(impl $crate::__private::kube::object::HasStatus for $resource {
            type Status = $status;

            #[inline]
            fn status(&self) -> ::core::option::Option<&$status> {
                self.status.as_ref()
            }

            #[inline]
            fn status_mut(&mut self) -> &mut ::core::option::Option<$status> {
                &mut self.status
            }
        })?

        impl ::core::convert::From<$crate::__private::kube::ObjectList<$resource>> for $list {
            #[inline]
            fn from(list: $crate::__private::kube::ObjectList<$resource>) -> Self {
                Self { metadata: list.metadata, items: list.items, unknown_fields: $crate::UnknownFields::new() }
            }
        }

        impl ::core::convert::From<$list> for $crate::__private::kube::ObjectList<$resource> {
            #[inline]
            fn from(list: $list) -> Self {
                $crate::__private::to_object_list(list.metadata, list.items)
            }
        }

        impl ::core::convert::TryFrom<$crate::__private::kube::DynamicObject> for $resource {
            type Error = $crate::serde_json::Error;

            #[inline]
            fn try_from(object: $crate::__private::kube::DynamicObject) -> $crate::serde_json::Result<Self> {
                $crate::__private::from_dynamic(&object)
            }
        }

        impl ::core::convert::TryFrom<$resource> for $crate::__private::kube::DynamicObject {
            type Error = $crate::serde_json::Error;

            #[inline]
            fn try_from(resource: $resource) -> $crate::serde_json::Result<Self> {
                $crate::__private::to_dynamic(&resource)
            }
        }
    };
}

/// kube's CEL validation checks an object against the first version listed.
#[inline]
pub fn crd_with_version_first(mut crd: CustomResourceDefinition, version: &str) -> CustomResourceDefinition {
    if let Some(index) = crd.spec.versions.iter().position(|listed| listed.name == version) {
        crd.spec.versions[..=index].rotate_right(1);
    }
    crd
}

/// kube's list of these objects.
pub fn to_object_list<K: CustomResource>(metadata: ListMeta, items: Vec<K>) -> ObjectList<K> {
    ObjectList {
        types: TypeMeta { api_version: K::API_VERSION.to_owned(), kind: K::LIST_KIND.to_owned() },
        metadata,
        items,
    }
}

/// Fails for an object of another kind or version.
pub fn from_dynamic<K: CustomResource>(object: &DynamicObject) -> serde_json::Result<K> {
    serde_json::from_value(serde_json::to_value(object)?)
}

/// Fails only for what JSON cannot hold, such as a NaN.
pub fn to_dynamic(resource: &dyn Object) -> serde_json::Result<DynamicObject> {
    serde_json::from_value(serde_json::to_value(resource)?)
}
