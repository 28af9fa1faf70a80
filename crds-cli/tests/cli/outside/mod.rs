//! The tests with the real helm, kubectl and API server, all on loopback.

mod charts;
mod drift;

use std::env;
use std::ffi::OsString;

/// `PATH`, after the folder in `CRDS_CLUSTER_BIN`.
fn search_path() -> OsString {
    let folders = ["CRDS_CLUSTER_BIN", "PATH"].into_iter().filter_map(env::var_os);
    env::join_paths(folders.flat_map(|folders| Vec::from_iter(env::split_paths(&folders)))).unwrap()
}
