//! The types of other projects' CRDs, one macro call for each file.

pub mod comparison;

use crds::CustomResource;
use crds::serde_json::{self, Value};

/// The catalogue's files.
#[cfg(feature = "mirror")]
pub mod mirror {
    include!(concat!(env!("OUT_DIR"), "/mirror.rs"));
}

/// Files that nothing was tuned to.
#[cfg(feature = "wild")]
pub mod wild {
    include!(concat!(env!("OUT_DIR"), "/wild.rs"));
}

/// One version of a kind, with its types erased.
pub struct Kind {
    /// The file of objects that it belongs to.
    pub family: &'static str,
    /// Its `apiVersion` and `kind`.
    pub identity: [&'static str; 2],
    /// Its schema.
    pub schema: &'static Value,
    /// Reads and writes a text as the Resource, and as the Patch.
    pub round_trips: [fn(&str) -> serde_json::Result<String>; 2],
}

impl Kind {
    /// The bound also proves that the types are `Send` and `Sync`.
    pub fn of<K: CustomResource>(family: &'static str) -> Self {
        let versions = K::definition().model().json()["spec"]["versions"].as_array().unwrap();
        let version = versions.iter().find(|version| version["name"] == K::VERSION);
        Self {
            family,
            identity: [K::API_VERSION, K::KIND],
            schema: &version.unwrap()["schema"]["openAPIV3Schema"],
            round_trips: [
                |text| serde_json::to_string(&serde_json::from_str::<K>(text)?),
                |text| serde_json::to_string(&serde_json::from_str::<K::Patch>(text)?),
            ],
        }
    }
}
