//! The program as a user runs it, against files and a server on loopback.

mod add;
mod check;
mod diff;
mod downloads;
mod expand;
mod fixtures;
mod interface;
mod sandbox;
mod server;
mod sync;
mod update;
mod validate;
mod validate_crds;
mod validate_repository;
