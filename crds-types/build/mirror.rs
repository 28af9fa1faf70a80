//! The mirror that this repository's Cargo settings name. `dev/catalogue` compiles this file too.

use std::env;
use std::path::Path;

use crds_pins::Fetcher;

/// Whether `CRDS_MIRROR` is only what those settings make it, in a checkout that lacks that folder.
pub fn is_absent_default() -> bool {
    let mirror = env::var_os(Fetcher::MIRROR_VARIABLE);
    mirror == env::var_os("CRDS_CHECKOUT_MIRROR") && mirror.is_some_and(|folder| !Path::new(&folder).exists())
}
