//! The parts of a generated type that are the same for all. The procedural macro runs unoptimized, so
//! it only declares a type and leaves these to the compiler's own expander.

mod choice;
mod features;
mod object;
mod resource;
mod send_and_sync;
pub(crate) mod setter;
