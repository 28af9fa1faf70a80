//! Prints kopium's types, with a module for each CRD.

fn main() {
    for name in ["certificate", "cluster", "httproute"] {
        let crd = crds::from_yaml(&std::fs::read_to_string(format!("{name}.yaml")).unwrap()).unwrap();
        let derives = ["JsonSchema".parse().unwrap()];
        let generator = kopium::TypeGenerator::builder()
            .emit_docs(true)
            .hide_kube(true)
            .no_condition(true)
            .derive_all(derives)
            .build();
        println!("pub mod {name} {{ {} }}", generator.generate_rust_types_for(&crd, None::<&str>).unwrap());
    }
}
