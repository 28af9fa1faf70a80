//! Writes one macro call for each file of the feature `wild`, and literals of real manifests for `catalogue`.

#[cfg(feature = "catalogue")]
mod imported;

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build");
    let write = |name, code: String| fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join(name), code).unwrap();
    #[cfg(feature = "catalogue")]
    write("imported.rs", imported::table());
    if cfg!(feature = "wild") {
        let files = crds_outside_data::yaml_files("wild");
        assert_eq!(files.len(), 692);
        println!("cargo::rerun-if-env-changed=CRDS_EVERY");
        let step = env::var("CRDS_EVERY").map_or(1, |step| step.parse().unwrap());
        write("wild.rs", files.iter().enumerate().step_by(step).map(|(index, file)| module(index, file)).collect());
    }
}

/// The call, and proof that it gave a Resource for each version of each kind.
fn module(index: usize, file: &Path) -> String {
    let crds = crds_schema::load(&fs::read_to_string(file).unwrap());
    let crds = crds.unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let proofs = crds.iter().flat_map(|crd| {
        crd.versions().into_iter().map(|version| format!("super::is_resource::<{}::{}>();", version.name, crd.kind()))
    });
    format!(
        "#[doc = {file:?}] pub mod file{index} {{
            crds::crd_types!({file:?}, versions = all);
            #[allow(deprecated)] const _: () = {{ {} }};
        }}\n",
        proofs.collect::<String>()
    )
}
