//! How well the generator recognises copies of Kubernetes' own types, in CRDs that it was not written from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crds_codegen::{Options, RustApi, RustBody, RustStruct};
use crds_schema::Crd;

fn describe(crds: &[Crd]) -> RustApi {
    crds_codegen::describe(crds, &Options::default()).unwrap()
}

fn load(path: PathBuf) -> Vec<Crd> {
    crds_schema::load(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Each struct of the Resources once, with the name of its first path.
fn structs(api: &RustApi) -> impl Iterator<Item = (&str, &RustStruct)> {
    let named = api.paths.iter().rev().filter_map(|path| Some((path.resource.shape?, path.resource.name.as_deref()?)));
    BTreeMap::from_iter(named).into_iter().filter_map(|(shape, name)| match &api.types[&shape].body {
        RustBody::Struct(body) => Some((name, body)),
        RustBody::Enum(_) => None,
    })
}

fn keys(body: &RustStruct) -> BTreeSet<String> {
    body.fields.iter().map(|field| field.key.clone()).collect()
}

/// The true keys of each type that is recognised in Kubernetes' own documents.
fn originals() -> BTreeMap<&'static str, BTreeSet<String>> {
    let mut originals = BTreeMap::new();
    for api in
        crds_outside_data::indexed_files("popular/kubernetes.json").into_iter().map(|(_, file)| describe(&load(file)))
    {
        originals.extend(structs(&api).flat_map(|(_, body)| body.core_types.iter().map(|&name| (name, keys(body)))));
    }
    originals
}

#[test]
fn every_type_of_the_table_is_recognised_in_kubernetes_own_documents() {
    assert_eq!(BTreeSet::from_iter(originals().into_keys()), BTreeSet::from_iter(crds_codegen::core_type_names()));
}

/// A look-alike is a struct that shares at least three quarters of its and an original's keys. Originals of
/// fewer than four keys are left out, since unrelated structs have those keys too.
#[test]
fn nearly_all_look_alikes_are_found() {
    let originals = originals();
    for folder in ["mirror", "wild"] {
        let (mut recognised, mut found, mut missed) = (0, 0, Vec::new());
        for api in crds_outside_data::yaml_files(folder).into_iter().flat_map(load).map(|crd| describe(&[crd])) {
            for (name, body) in structs(&api) {
                let keys = keys(body);
                let is_like = |original: &BTreeSet<String>| {
                    original.len() >= 4 && 4 * original.intersection(&keys).count() >= 3 * original.union(&keys).count()
                };
                let like = originals.iter().find(|(_, original)| is_like(original));
                recognised += usize::from(!body.core_types.is_empty());
                match like {
                    Some((original, _)) if body.core_types.is_empty() => {
                        missed.push(format!("{name} is like {original}"))
                    }
                    Some(_) => found += 1,
                    None => {}
                }
                assert!(name != "ClusterSpecAffinity" || !keys.contains("topologyKey") || body.core_types.is_empty());
            }
        }
        println!(
            "{folder}: {recognised} recognised; of the look-alikes {found} found, {} missed: {missed:#?}",
            missed.len()
        );
        assert!(found > 100 && missed.len() * 10 < found);
    }
}
