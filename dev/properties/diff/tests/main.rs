//! What a diff promises, on mutated definitions. A failure names its seed.

#[cfg(feature = "outside")]
mod gateway;
mod reported;
mod rust_code;
mod stored_objects;

use crds_generators::random;
