//! `cargo crds` with the real helm, kubectl and API server, all on loopback. It is a test target of
//! `crds-cli`, since only that package's tests are given the program.

#![allow(dead_code, reason = "the helpers are shared with the tests that need nothing outside the checkout")]

mod charts;
mod drift;
#[path = "../../crds-cli/tests/cli/fixtures.rs"]
mod fixtures;
#[path = "../../crds-cli/tests/cli/released_project.rs"]
mod released_project;
#[path = "../../crds-cli/tests/cli/sandbox.rs"]
mod sandbox;
#[path = "../../crds-cli/tests/cli/server.rs"]
mod server;

use std::env;
use std::ffi::OsString;

/// `PATH`, after the folder in `CRDS_CLUSTER_BIN`.
fn search_path() -> OsString {
    let folders = ["CRDS_CLUSTER_BIN", "PATH"].into_iter().filter_map(env::var_os);
    env::join_paths(folders.flat_map(|folders| Vec::from_iter(env::split_paths(&folders)))).unwrap()
}
