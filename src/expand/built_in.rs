/// Ties the Patch of a built-in kind to k8s-openapi's type. It takes whether the status is a subresource.
#[doc(hidden)]
#[macro_export]
macro_rules! __built_in_patch {
    ($patch:ident false) => {
        impl $crate::__private::BuiltInPatch for $patch {
            type Id = $crate::__private::KindId<{ $crate::__private::kind_number($patch::API_VERSION, $patch::KIND) }>;
        }

        impl $patch {
            /// The Patch that this field manager last applied, from k8s-openapi's object.
            pub fn extract_from<__K>(
                object: &__K,
                manager: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::ExtractError>
            where
                __K: $crate::BuiltIn + $crate::TakesPatch<Self>,
            {
                $crate::__private::extract_from(object, manager, "")
            }
        }
    };
    ($patch:ident true) => {
        $crate::__built_in_patch!($patch false);

        impl $patch {
            /// The Patch that this field manager last applied to the status, from k8s-openapi's object.
            pub fn extract_status_from<__K>(
                object: &__K,
                manager: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::ExtractError>
            where
                __K: $crate::BuiltIn + $crate::TakesPatch<Self>,
            {
                $crate::__private::extract_from(object, manager, "status")
            }
        }
    };
}
