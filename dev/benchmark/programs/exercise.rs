//! Reads, writes, clones, compares and prints each kind. The benchmark fills in the words in capitals.

#![allow(deprecated)]

macro_rules! subject {
    ($kind:ident) => {
        &mut crds_harness::Objects::<TYPES::$kind>::default()
    };
}

fn main() {
    crds_harness::exercise(&mut [SUBJECTS]);
}
