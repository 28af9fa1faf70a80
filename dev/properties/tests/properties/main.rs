//! What holds for any schema. A failure names its seed.

#[path = "../../largest.rs"]
mod largest;
mod limits;
mod model;
mod names;
mod round_trip;
#[path = "../../schemas.rs"]
mod schemas;
