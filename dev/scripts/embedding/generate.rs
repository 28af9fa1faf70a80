//! Prints kopium's types for the route.

fn main() {
    let crd = crds::from_yaml(&std::fs::read_to_string("httproute.yaml").unwrap()).unwrap();
    let derives = ["JsonSchema".parse().unwrap()];
    let generator = kopium::TypeGenerator::builder().emit_docs(true).hide_kube(true).derive_all(derives).build();
    print!("{}", generator.generate_rust_types_for(&crd, None::<&str>).unwrap());
}
