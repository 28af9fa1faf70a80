//! The catalogue's CRDs and their projects' own manifests.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

/// One version of a CRD, with the recorded answers for its objects.
pub struct Kind {
    pub crd: Value,
    pub version: String,
    pub records: Vec<Record>,
}

pub struct Record {
    /// `FAMILY.jsonl:LINE`.
    pub place: String,
    pub entry: Value,
}

pub fn load(file: &Path) -> Vec<Value> {
    let crds = crds_schema::load(&crds_yaml::read_text(file).unwrap());
    crds.unwrap_or_else(|error| panic!("{}: {error}", file.display())).iter().map(|crd| crd.json().clone()).collect()
}

/// The CRDs of each family.
pub fn catalogue() -> BTreeMap<String, Vec<Value>> {
    let sources: Vec<Value> = serde_json::from_str(&crds_outside_data::read("mirror/sources.json")).unwrap();
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for source in sources {
        let [family, repo, reference, path] =
            ["family", "repo", "ref", "path"].map(|key| source[key].as_str().unwrap());
        families
            .entry(family.to_owned())
            .or_default()
            .extend(load(&crds_outside_data::path(&format!("mirror/{repo}/{reference}/{path}"))));
    }
    families
}

pub fn kinds() -> Vec<Kind> {
    let mut kinds = Vec::new();
    for (family, crds) in catalogue() {
        let mut by_type = BTreeMap::<_, Vec<_>>::new();
        let text = crds_outside_data::read(&format!("objects/{family}.jsonl"));
        for (line, number) in text.lines().zip(1..) {
            let entry: Value = serde_json::from_str(line).unwrap();
            let object_type = ["apiVersion", "kind"].map(|key| entry["object"][key].as_str().unwrap().to_owned());
            by_type.entry(object_type).or_default().push(Record { place: format!("{family}.jsonl:{number}"), entry });
        }
        for ([api_version, kind], records) in by_type {
            let (group, version) = api_version.split_once('/').unwrap();
            let crd = crds.iter().find(|crd| crd["spec"]["group"] == group && crd["spec"]["names"]["kind"] == kind);
            kinds.push(Kind { crd: crd.unwrap().clone(), version: version.to_owned(), records });
        }
    }
    kinds
}
