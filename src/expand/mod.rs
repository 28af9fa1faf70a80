//! The parts of a generated type that are the same for all. The procedural macro runs unoptimized, so
//! it only declares a type and leaves these to the compiler's own expander.

pub(crate) mod auto_traits;
mod choice;
mod features;
mod object;
mod resource;
pub(crate) mod setter;
