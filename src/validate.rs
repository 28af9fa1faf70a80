//! Checking objects without a cluster.

#[cfg(feature = "validate")]
pub use enabled::LazyValidator;

/// Adds the methods of the `validate` feature to a Resource.
#[cfg(not(feature = "validate"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_validate {
    ($resource:ident $($file:literal)?) => {};
}

/// Adds the methods of the `validate` feature to a Resource.
#[cfg(feature = "validate")]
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

#[cfg(feature = "validate")]
mod enabled {
    use std::marker::PhantomData;
    use std::sync::OnceLock;

    use crds_validate::{Validator, Violations};
    use serde_json::to_value;

    use crate::CustomResource;

    /// The validator of `K`. Until a method is called, nothing refers to `K`'s definition.
    pub struct LazyValidator<K>(OnceLock<Validator>, PhantomData<K>);

    impl<K: CustomResource> LazyValidator<K> {
        /// Builds nothing yet.
        #[allow(clippy::new_without_default, reason = "only statics hold one")]
        pub const fn new() -> Self {
            Self(OnceLock::new(), PhantomData)
        }

        /// The validator, for untyped objects.
        pub fn get(&self) -> &Validator {
            self.0.get_or_init(|| {
                Validator::new(K::definition().model().json(), K::VERSION).expect("the macro checked this definition")
            })
        }

        /// The verdict on a create.
        pub fn validate(&self, object: &K) -> Result<(), Violations> {
            self.get().validate(&to_value(object)?)
        }

        /// The verdict on an update.
        pub fn validate_update(&self, object: &K, old: &K) -> Result<(), Violations> {
            self.get().validate_update(&to_value(object)?, &to_value(old)?)
        }

        /// The verdict on the definition of `K` in this file.
        pub fn validate_crd(&self, file: &str) -> Result<(), Violations> {
            crds_validate::validate_crd_file(file, K::GROUP, K::KIND)
        }

        /// Fills in defaults.
        pub fn apply_defaults(&self, object: &mut K) -> serde_json::Result<()> {
            let mut json = to_value(&*object)?;
            self.get().apply_defaults(&mut json);
            *object = serde_json::from_value(json)?;
            Ok(())
        }
    }
}
