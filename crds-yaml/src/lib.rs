//! crds-yaml
