//! Tests that read other projects' CRDs, and compile none.

mod core_types;
mod definitions;
mod token_cap;
