//! crds-schema
