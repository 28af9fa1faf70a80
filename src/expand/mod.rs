//! The parts of a generated type that are the same for all. The procedural macro runs unoptimized, so
//! it only declares a type and leaves these to the compiler's own expander.

pub(crate) mod auto_traits;
mod built_in;
mod conversions;
mod features;
mod json_schema;
#[cfg(feature = "__kube")]
mod kube;
mod literal_checks;
mod open_enum;
mod order;
mod resource;
mod structure;
#[cfg(feature = "validate")]
mod validate;
