use crds::prelude::*;

crds::crd_types!("$CRDS_FIXTURES/../apply/older.yaml");

fn write(gadgets: kube::Api<Gadget>, patch: GadgetPatch) {
    let _ = gadgets.apply_status(&patch, &Default::default());
}

fn main() {}
