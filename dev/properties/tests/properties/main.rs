//! What holds for any schema. A failure names its seed.

mod limits;
mod model;
mod names;
mod round_trip;

use crds_generators::{largest, schemas};
