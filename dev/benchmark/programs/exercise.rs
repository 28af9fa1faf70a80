//! Reads, writes, clones, compares and prints each kind. The benchmark fills in the words in capitals.

use crds_harness::Subject;

macro_rules! subject {
    ($kind:ident) => {
        (stringify!($kind), &mut crds_harness::Objects::<TYPES::$kind>::default() as &mut dyn Subject)
    };
}

fn main() {
    crds_harness::main(&mut [SUBJECTS]);
}
