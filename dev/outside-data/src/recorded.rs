//! Projects' own manifests, each with the answer that kube-apiserver 1.34.3 gave to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::{indexed_files, path};

/// Some families of CRDs, and the objects that were recorded for them.
#[derive(Clone, Copy)]
pub struct Collection {
    sources: &'static str,
    objects: &'static str,
}

/// One line of a file of objects.
pub struct Record {
    /// `FAMILY.jsonl:LINE`.
    pub place: String,
    /// Counted from 1.
    pub line: u64,
    /// `object` and `accepted`, then `defaulted` or `causes`.
    pub entry: Value,
}

impl Record {
    /// Whether the server's reply lacks a required field. It was recorded without the CRD's conversion webhook,
    /// so the server pruned what the storage version keeps under other names.
    pub fn has_broken_reply(&self) -> bool {
        self.is_of("cluster.x-k8s.io/v1beta1", "ClusterClass")
    }

    /// Whether its object has this version and kind.
    pub fn is_of(&self, api_version: &str, kind: &str) -> bool {
        self.entry["object"]["apiVersion"] == api_version && self.entry["object"]["kind"] == kind
    }
}

impl Collection {
    /// Gateway API, cert-manager, Argo CD and ten more families.
    pub const BASE: Self = Self { sources: "mirror/sources.json", objects: "objects" };
    /// Prometheus Operator, Istio, Flux and seventeen more families.
    pub const POPULAR: Self = Self { sources: "popular/sources.json", objects: "popular/objects" };
    /// Both.
    pub const ALL: [Self; 2] = [Self::BASE, Self::POPULAR];

    /// Each CRD file, after its entry in the index.
    pub fn sources(self) -> Vec<(Value, PathBuf)> {
        indexed_files(self.sources)
    }

    /// The CRD files of each family.
    pub fn files(self) -> BTreeMap<String, Vec<PathBuf>> {
        let mut families = BTreeMap::<_, Vec<_>>::new();
        for (source, file) in self.sources() {
            families.entry(source["family"].as_str().unwrap().to_owned()).or_default().push(file);
        }
        families
    }

    /// The records of each family that has any.
    pub fn records(self) -> BTreeMap<String, Vec<Record>> {
        let family = |file: PathBuf| {
            let name = file.file_stem().unwrap().to_str().unwrap();
            let record = |(text, line)| Record {
                place: format!("{name}.jsonl:{line}"),
                line,
                entry: serde_json::from_str(text).unwrap(),
            };
            (name.to_owned(), fs::read_to_string(&file).unwrap().lines().zip(1..).map(record).collect())
        };
        fs::read_dir(path(self.objects)).unwrap().map(|file| family(file.unwrap().path())).collect()
    }

    /// The records of each family whose objects the server accepted.
    pub fn accepted(self) -> BTreeMap<String, Vec<Record>> {
        let mut families = self.records();
        families.values_mut().for_each(|records| records.retain(|record| record.entry["accepted"] == true));
        families
    }
}
