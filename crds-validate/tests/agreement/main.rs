//! Agreement with a real API server. `recorded` reads its answers from ../shared, and `live` asks
//! the one that `scripts/with-cluster` starts.

#[path = "../cases/mod.rs"]
mod cases;
mod cluster;
mod compare;
mod corpus;
mod live;
mod mutate;
mod recorded;
