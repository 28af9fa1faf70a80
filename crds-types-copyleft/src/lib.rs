//! The CRD files of `crds-types` that are under a copyleft licence.
//!
//! They have a package of their own so that a project which does not use them does not depend on their licences.
//! There is nothing to call here. Turn on the family's feature of `crds-types`, which generates the types.
//!
//! In the package, `upstream/crds.toml` gives each family's licence, and `upstream/crds.lock` each file's origin.

#![no_std]
