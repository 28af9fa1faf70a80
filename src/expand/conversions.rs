//! `From` and `TryFrom` between a struct, its Patch and the Kubernetes type that it is a copy of.

#[doc(hidden)]
#[macro_export]
macro_rules! __into_patch {
    ($resource:ident $patch:ident) => {
        impl ::core::convert::From<$resource> for $patch {
            #[inline]
            fn from(value: $resource) -> Self {
                $crate::__private::into_patch(value)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __from_core {
    ($name:ident $group:ident $core:ident) => {
        /// A field that the CRD lacks is kept as an unknown field.
        impl ::core::convert::From<$crate::k8s_openapi::api::$group::v1::$core> for $name {
            #[inline]
            fn from(value: $crate::k8s_openapi::api::$group::v1::$core) -> Self {
                $crate::__private::from_core(value)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __into_core {
    ($name:ident $group:ident $core:ident) => {
        /// Fails on a field or a value that k8s-openapi's type cannot hold.
        impl ::core::convert::TryFrom<$name> for $crate::k8s_openapi::api::$group::v1::$core {
            type Error = $crate::ConvertError;

            #[inline]
            fn try_from(value: $name) -> ::core::result::Result<Self, $crate::ConvertError> {
                $crate::convert(&value)
            }
        }
    };
}
