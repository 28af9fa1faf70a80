//! crds-pins
