//! Writes the definitions that the tests compile, and a macro call for each.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crds_generators::{largest, schemas};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    write_random(&out);
    write_largest(&out);
}

fn write_random(out: &Path) {
    let (mut modules, mut checks) = (String::new(), String::new());
    for seed in 0..schemas::COMPILED {
        let definition = schemas::definition(seed);
        fs::write(out.join(format!("{seed}.json")), definition.to_string()).unwrap();
        let kind = definition["spec"]["names"]["kind"].as_str().unwrap().replace("Self", "Self_");
        modules += &format!("mod seed{seed} {{ crds::crd_types!(\"$OUT_DIR/{seed}.json\", versions = all); }}\n");
        checks += &format!("round_trips::<seed{seed}::v1::{kind}>,\n");
    }
    let code = format!("{modules} #[allow(deprecated)] const CHECKS: &[fn(u64)] = &[{checks}];");
    fs::write(out.join("compiled.rs"), code).unwrap();
}

fn write_largest(out: &Path) {
    let (mut modules, mut checks) = (String::new(), String::new());
    for (name, definition) in largest::definitions() {
        fs::write(out.join(format!("{name}.json")), definition.to_string()).unwrap();
        modules += &format!("mod {name} {{ crds::crd_types!(\"$OUT_DIR/{name}.json\"); }}\n");
        checks += &format!("is_usable::<{name}::Widget>,\n");
    }
    fs::write(out.join("largest.rs"), format!("{modules} const CHECKS: &[fn()] = &[{checks}];")).unwrap();
}
