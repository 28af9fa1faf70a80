use anyhow::Result;
use crds_pins::{Lock, Manifest};

/// The families of `crds-types`, from the same pins that it is built from.
pub struct Catalogue {
    pub manifest: Manifest,
    pub lock: Lock,
}

impl Catalogue {
    pub fn load() -> Result<Self> {
        Ok(Self {
            manifest: include_str!(concat!("../", env!("CATALOGUE_PINS"), "/crds.toml")).parse()?,
            lock: include_str!(concat!("../", env!("CATALOGUE_PINS"), "/crds.lock")).parse()?,
        })
    }
}
