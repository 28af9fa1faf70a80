/// Implements kube's traits and conversions for a Resource and its List.
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_kube {
    ($resource:ident $list:ident $crd_name:literal [$($spec:ty)?] [$($status:ty)?]) => {
        impl $crate::__private::kube::CustomResourceExt for $resource {
            #[inline]
            fn crd() -> $crate::__private::CustomResourceDefinition {
                <Self as $crate::CustomResource>::crd()
            }

            #[inline]
            fn crd_name() -> &'static ::core::primitive::str {
                $crd_name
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
