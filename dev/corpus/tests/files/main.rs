//! Tests that read other projects' CRDs, and compile none.

#[path = "../../../../crds-types/build/calls.rs"]
mod calls;
mod core_types;
mod definitions;
mod token_cap;
