//! Checking objects without a cluster.

use std::sync::OnceLock;

use crds_validate::{Validator, Violations};
use serde::Serialize;
use serde_json::{Value, to_value};

use crate::CustomResource;
use crate::definition::CHECKED;

/// Checks a Resource or a Patch without a cluster. It comes with the prelude.
///
/// Here and in [`ValidateKind`] and [`ValidateCrd`], every known release of Kubernetes must accept. For the verdict of
/// one, add `.or_else(|all| all.on(KubeVersion::V1_36))`.
pub trait Validate: Serialize {
    #[doc(hidden)]
    type __Kind: ValidateKind;

    /// The API server's verdict on creating this object, with every reason for a refusal. A Patch is judged as an apply
    /// that creates the object, and so needs the required fields.
    fn validate(&self) -> Result<(), Violations> {
        Self::__Kind::validate_json(&to_value(self)?)
    }
}

/// The checks and defaults that only a Resource has. They come with the prelude.
pub trait ValidateKind: CustomResource {
    #[doc(hidden)]
    fn __validator() -> &'static Validator;

    /// The API server's verdict on replacing `old` with this object. Transition rules apply, and faults in values that
    /// have not changed are forgiven.
    fn validate_update(&self, old: &Self) -> Result<(), Violations> {
        Self::__validator().validate_update(&to_value(self)?, &to_value(old)?)
    }

    /// The API server's verdict on creating an untyped object, with strict field validation.
    fn validate_json(json: &Value) -> Result<(), Violations> {
        Self::__validator().validate(json)
    }

    /// Fills in an untyped object's defaults and drops its nulls, as the API server does.
    fn default_json(json: &mut Value) {
        Self::__validator().apply_defaults(json);
    }

    /// Fills in the defaults that the API server would. Fails, and changes nothing, only if a default doesn't fit its
    /// field's type, as it may not after a `replace`.
    fn apply_defaults(&mut self) -> serde_json::Result<()> {
        let mut json = to_value(&*self)?;
        Self::default_json(&mut json);
        *self = serde_json::from_value(json)?;
        Ok(())
    }
}

/// Checks the CRD that a Resource was generated from. It comes with the prelude.
pub trait ValidateCrd: CustomResource {
    #[doc(hidden)]
    fn __file() -> &'static [u8];

    /// The API server's verdict on installing this kind's CRD, as it is written in its file. It is meant for a test,
    /// since a program that calls it holds that whole file.
    fn validate_crd() -> Result<(), Violations> {
        crds_validate::validate_crd_file(Self::__file(), Self::GROUP, Self::KIND)
    }
}

/// The validator of one version of a kind. Until it is asked for, nothing refers to the kind's definition.
pub struct LazyValidator(OnceLock<Validator>);

impl LazyValidator {
    /// Builds nothing yet.
    #[allow(clippy::new_without_default, reason = "only statics hold one")]
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// Builds it once.
    pub fn of<K: CustomResource>(&self) -> &Validator {
        self.0.get_or_init(|| Validator::new(K::definition().model().json(), K::VERSION).expect(CHECKED))
    }
}
