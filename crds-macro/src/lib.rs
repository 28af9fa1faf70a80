//! crds-macro
