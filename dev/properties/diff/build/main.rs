//! Writes pairs of definitions that the diff says break no Rust code, and one program for both of each pair.

mod program;

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use crds_codegen::{Options, Versions};
use crds_generators::random;
use fastrand::Rng;
use serde_json::Value;

const SEEDS: u64 = 60;

/// Compiling is what costs, so each seed piles up all the mutations that the diff lets through.
const MUTATIONS_PER_SEED: usize = 40;

fn main() {
    println!("cargo::rerun-if-changed=build");
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let (mut modules, mut upgrades) = (String::new(), String::new());
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let old = random::definitions(random);
        let (new, refused) = compatible_upgrade(&old, random);

        // The four calls: for all kinds or for the first, each with one version or with all.
        let (is_one_kind, is_all_versions) = (seed % 4 >= 2, seed % 2 == 1);
        let versions = if is_all_versions { Versions::All } else { Versions::Preferred };
        let options = Options { versions, ..Options::default() };
        let [old_api, new_api] = [&old, &new].map(|set| {
            let crds = random::crds(set);
            crds_codegen::describe(if is_one_kind { &crds[..1] } else { &crds }, &options).unwrap()
        });
        let arguments = [(is_one_kind, ", kinds = [\"Widget\"]"), (is_all_versions, ", versions = all")];
        let arguments = String::from_iter(arguments.into_iter().filter(|(is_on, _)| *is_on).map(|(_, text)| text));

        fs::write(out.join(format!("{seed}.rs")), program::using(&old_api)).unwrap();
        for (side, set) in [("old", &old), ("new", &new)] {
            fs::write(out.join(format!("{seed}_{side}.json")), format!("{set:#}")).unwrap();
            writeln!(
                modules,
                "mod seed{seed}_{side} {{
                    mod types {{ crds::crd_types!(\"$OUT_DIR/{seed}_{side}.json\"{arguments}); }}
                    include!(concat!(env!(\"OUT_DIR\"), \"/{seed}.rs\"));
                }}"
            )
            .unwrap();
        }
        let has_new_types = format!("{old_api:?}") != format!("{new_api:?}");
        writeln!(
            upgrades,
            "Upgrade {{ old: seed{seed}_old::run, new: seed{seed}_new::run, has_new_types: {has_new_types}, refused: {refused} }},"
        )
        .unwrap();
    }
    fs::write(out.join("upgrades.rs"), format!("{modules} const UPGRADES: &[Upgrade] = &[{upgrades}];")).unwrap();
}

/// The new set, and how many mutations were left out of it for breaking Rust code.
fn compatible_upgrade(old: &Value, random: &mut Rng) -> (Value, usize) {
    let (mut new, mut refused) = (old.clone(), 0);
    for _ in 0..MUTATIONS_PER_SEED {
        let mut candidate = new.clone();
        random::mutate(&mut candidate, random);
        if random::diff(old, &candidate).breaks().rust() {
            refused += 1;
        } else {
            new = candidate;
        }
    }
    (new, refused)
}
