//! Methods that only some structs have.

/// Takes whether the conditions are those of a root's status. A root's Patch adds its setter and its Resource.
#[doc(hidden)]
#[macro_export]
macro_rules! __condition_methods {
    ($is_in_status:literal $($setter:ident $resource:ident)?) => {
        /// The condition of this type, if there is one.
        #[inline]
        pub fn condition(&self, r#type: &::core::primitive::str) -> ::core::option::Option<$crate::ConditionView<'_>> {
            $crate::__private::find_condition($crate::__private::erase::shared(self), r#type)
        }

        /// Adds or updates a condition, and tells whether that changed anything.
        #[inline]
        pub fn set_condition(&mut self, update: $crate::ConditionUpdate) -> ::core::primitive::bool {
            $crate::__private::set_condition($crate::__private::erase::exclusive(self), update, $is_in_status)
        }

        $(
            /// Reports a condition of `live`, with its generation, and with its time if the status is the same.
            #[inline]
            pub fn $setter(self, live: &$resource, update: $crate::ConditionUpdate) -> Self {
                $crate::__private::with_condition(self, live, update, $is_in_status)
            }
        )?
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __spec_or_default {
    ($spec:ty) => {
        /// The spec, or an empty one if the object has none.
        #[inline]
        pub fn spec_or_default(&self) -> &$spec {
            static EMPTY: ::std::sync::OnceLock<$spec> = ::std::sync::OnceLock::new();
            $crate::__private::or_default(&self.spec, &EMPTY)
        }
    };
}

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
            pub fn extract_from<__K: $crate::BuiltIn>(
                object: &__K,
                manager: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::ExtractError>
            where
                Self: $crate::PatchOf<__K>,
            {
                $crate::__private::extract_from(object, manager, "")
            }
        }
    };
    ($patch:ident true) => {
        $crate::__built_in_patch!($patch false);

        impl $patch {
            /// The Patch that this field manager last applied to the status, from k8s-openapi's object.
            pub fn extract_status_from<__K: $crate::BuiltIn>(
                object: &__K,
                manager: &::core::primitive::str,
            ) -> ::core::result::Result<Self, $crate::ExtractError>
            where
                Self: $crate::PatchOf<__K>,
            {
                $crate::__private::extract_from(object, manager, "status")
            }
        }
    };
}
