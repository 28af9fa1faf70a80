//! Real manifests, each with the types of its kind.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use crds_codegen::{Options, RustApi, Versions};
use crds_outside_data::{Collection, Record};
use crds_pins::{Fetcher, Folder};
use serde_json::Value;

pub struct Manifest {
    pub family: String,
    /// `FAMILY.jsonl:LINE`.
    pub place: String,
    pub json: Value,
}

/// The accepted manifests of each family, in an order that the seed decides.
pub fn shuffled(seed: u64) -> Vec<Vec<Manifest>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let family = |(family, mut records): (String, Vec<Record>)| {
        random.shuffle(&mut records);
        let manifest =
            |Record { place, mut entry, .. }| Manifest { family: family.clone(), place, json: entry["object"].take() };
        records.into_iter().map(manifest).collect()
    };
    Collection::ALL.into_iter().flat_map(Collection::accepted).map(family).collect()
}

/// One version of one kind of the catalogue.
pub struct Types {
    /// Such as `crds_types::gateway::v1`.
    pub module: String,
    /// It has only that kind.
    pub api: RustApi,
}

/// Reads only the CRDs that are asked for.
pub struct Catalogue {
    folder: Folder,
    loaded: HashMap<[String; 3], Rc<Types>>,
}

impl Catalogue {
    pub fn open() -> Self {
        let pins = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crds/upstream");
        Self { folder: Folder::open(&pins).unwrap(), loaded: HashMap::new() }
    }

    pub fn types_of(&mut self, Manifest { family, json, .. }: &Manifest) -> Rc<Types> {
        let [api_version, kind] = ["apiVersion", "kind"].map(|key| json[key].as_str().unwrap());
        let load = || {
            let (group, version) = api_version.split_once('/').unwrap();
            let calls = crds_pins::catalogue::by_module(&self.folder.lock().family(&family.parse().unwrap()));
            let mut pins = calls.iter().flat_map(|(module, pins)| pins.iter().map(move |&pin| (module, pin)));
            let (module, pin) =
                pins.find(|(_, pin)| (pin.defines.group(), pin.defines.kind()) == (group, kind)).unwrap();
            let crds = self.folder.crds(&[pin], &Fetcher::offline().unwrap()).unwrap();
            let options = Options { versions: Versions::One(version.to_owned()), ..Options::default() };
            let module = format!("crds_types::{}::{version}", module.join("::"));
            Rc::new(Types { module, api: crds_codegen::describe(&crds, &options).unwrap() })
        };
        self.loaded.entry([family, api_version, kind].map(str::to_owned)).or_insert_with(load).clone()
    }
}
