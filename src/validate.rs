//! Checking objects without a cluster.

use std::marker::PhantomData;
use std::sync::OnceLock;

use crds_validate::{Validator, Violations};
use serde_json::to_value;

use crate::CustomResource;
use crate::definition::CHECKED;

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
        self.0.get_or_init(|| Validator::new(K::definition().model().json(), K::VERSION).expect(CHECKED))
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
