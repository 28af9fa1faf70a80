//! crds-validate
