//! crds-codegen
