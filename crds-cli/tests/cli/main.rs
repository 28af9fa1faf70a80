//! The program as a user runs it, against files and a server on loopback.

mod add;
mod catalogue;
mod check;
mod diff;
mod downloads;
mod drift;
mod expand;
mod fixtures;
mod folders;
mod import;
mod incomplete;
mod interface;
mod losses;
#[cfg(feature = "outside")]
mod outside;
mod proxies;
mod released;
mod released_project;
mod sandbox;
mod server;
mod sources;
mod sync;
mod update;
mod validate;
mod validate_built_in;
mod validate_crds;
mod validate_repository;
mod validate_secrets;
mod writing;
