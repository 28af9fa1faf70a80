use crds::prelude::*;

crds::crd_types!("$CRDS_FIXTURES/../apply/older.yaml", "$CRDS_FIXTURES/../../crds/gateway/listenerset.yaml");

fn write(gadgets: kube::Api<Gadget>, patch: ListenerSetPatch, whole: Gadget) {
    drop(gadgets.apply(&patch, &Default::default()));
    drop(gadgets.apply(&whole, &Default::default()));
}

fn main() {}
