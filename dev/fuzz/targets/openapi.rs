//! Any OpenAPI documents are refused, or give valid Rust, and the pin of each kind loads as the same definitions.

#![no_main]

use crds_schema::{Crd, CrdFile, CrdSet};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    crds_fuzz::mutate_json(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = CrdFile::parse(bytes.to_vec()) else { return };
    let crds: Vec<Crd> = file.crds().cloned().collect();
    for (crd, pin) in file.split().filter(|(crd, _)| crd.is_built_in()) {
        let pin = pin.unwrap();
        let pinned = CrdFile::parse(pin.clone()).unwrap();
        let versions = crds.iter().filter(|it| (it.group(), it.kind()) == (crd.group(), crd.kind()));
        assert_eq!(Vec::from_iter(pinned.crds()), Vec::from_iter(versions));
        // Or pinning a pin would change its digest.
        assert!(pinned.split().all(|(_, again)| again.as_ref() == Some(&pin)));
    }

    // As in the macro, a set joins the versions of a kind.
    let mut set = CrdSet::default();
    crds.into_iter().for_each(|crd| set.insert(crd, ()));
    if let Ok(members) = set.select(None) {
        crds_fuzz::assert_generates_rust(&Vec::from_iter(members.into_iter().map(|member| member.crd)));
    }
});
