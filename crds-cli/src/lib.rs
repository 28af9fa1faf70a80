//! crds-cli
