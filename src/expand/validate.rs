/// Implements the traits of the `validate` feature.
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_validate {
    ($resource:ident $patch:ident $($file:expr)?) => {
        impl $crate::ValidateKind for $resource {
            #[inline]
            fn __validator() -> &'static $crate::__private::Validator {
                static VALIDATOR: $crate::__private::LazyValidator = $crate::__private::LazyValidator::new();
                VALIDATOR.of::<Self>()
            }
        }

        impl $crate::Validate for $resource {
            type __Kind = Self;
        }

        impl $crate::Validate for $patch {
            type __Kind = $resource;
        }

        $(impl $crate::ValidateCrd for $resource {
            // The bytes of a function that may be inlined would go into the library's metadata.
            #[inline(never)]
            fn __file() -> &'static [::core::primitive::u8] {
                $file
            }
        })?
    };
}
