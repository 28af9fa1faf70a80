//! The catalogue's CRDs and their projects' own manifests.

use std::collections::BTreeMap;
use std::path::Path;

use crds_outside_data::{Collection, Record};
use serde_json::Value;

/// One version of a CRD, with the recorded answers for its objects.
pub struct Kind {
    pub crd: Value,
    pub version: String,
    pub records: Vec<Record>,
}

pub fn load(file: &Path) -> Vec<Value> {
    let crds = crds_schema::load(&crds_yaml::read_text(file).unwrap());
    crds.unwrap_or_else(|error| panic!("{}: {error}", file.display())).iter().map(|crd| crd.json().clone()).collect()
}

pub fn kinds(collection: Collection) -> Vec<Kind> {
    let (files, mut kinds) = (collection.files(), Vec::new());
    for (family, records) in collection.records() {
        let crds: Vec<_> = files[&family].iter().flat_map(|file| load(file)).collect();
        let mut by_type = BTreeMap::<_, Vec<_>>::new();
        for record in records {
            let object_type =
                ["apiVersion", "kind"].map(|key| record.entry["object"][key].as_str().unwrap().to_owned());
            by_type.entry(object_type).or_default().push(record);
        }
        for ([api_version, kind], records) in by_type {
            let (group, version) = api_version.split_once('/').unwrap();
            let crd = crds.iter().find(|crd| crd["spec"]["group"] == group && crd["spec"]["names"]["kind"] == kind);
            kinds.push(Kind { crd: crd.unwrap().clone(), version: version.to_owned(), records });
        }
    }
    kinds
}
