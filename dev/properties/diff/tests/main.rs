//! What a diff promises, on mutated definitions. A failure names its seed.

#[cfg(feature = "outside")]
mod gateway;
#[path = "../random/mod.rs"]
mod random;
mod reported;
mod rust_code;
mod stored_objects;
