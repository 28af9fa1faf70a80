//! crds-types
