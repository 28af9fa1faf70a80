//! What holds for any schema. A failure names its seed.

mod names;
mod round_trip;
#[path = "../../schemas.rs"]
mod schemas;
