//! Writes random definitions, and a macro call for each.

mod schemas;

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=schemas.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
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
