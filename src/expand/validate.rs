/// Adds the methods of the `validate` feature to a Resource.
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_validate {
    ($resource:ident $($file:literal)?) => {
        const _: () = {
            static VALIDATOR: $crate::__private::LazyValidator<$resource> = $crate::__private::LazyValidator::new();

            impl $resource {
                /// The API server's verdict on creating this object, with every reason for a refusal.
                #[inline]
                pub fn validate(&self) -> ::core::result::Result<(), $crate::Violations> {
                    VALIDATOR.validate(self)
                }

                /// The API server's verdict on replacing `old` with this object. Transition rules
                /// apply, and faults in values that have not changed are forgiven.
                #[inline]
                pub fn validate_update(&self, old: &Self) -> ::core::result::Result<(), $crate::Violations> {
                    VALIDATOR.validate_update(self, old)
                }

                /// The API server's verdict on creating an untyped object, with strict field validation.
                #[inline]
                pub fn validate_json(
                    json: &$crate::serde_json::Value,
                ) -> ::core::result::Result<(), $crate::Violations> {
                    VALIDATOR.get().validate(json)
                }

                /// Fills in an untyped object's defaults and drops its nulls, as the API server does.
                #[inline]
                pub fn default_json(json: &mut $crate::serde_json::Value) {
                    VALIDATOR.get().apply_defaults(json)
                }

                /// Fills in the defaults that the API server would. Fails, and changes nothing, only
                /// if a default doesn't fit its field's type, as it may not after a `replace`.
                #[inline]
                pub fn apply_defaults(&mut self) -> $crate::serde_json::Result<()> {
                    VALIDATOR.apply_defaults(self)
                }

                $(
                    /// The API server's verdict on installing this kind's CRD. It is meant for a test:
                    /// it reads the file again, to see the CRD as it is written there.
                    #[inline]
                    pub fn validate_crd() -> ::core::result::Result<(), $crate::Violations> {
                        VALIDATOR.validate_crd($file)
                    }
                )?
            }
        };
    };
}
