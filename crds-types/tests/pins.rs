//! What is written by hand about the families agrees with the pins.

use std::path::Path;

use crds_pins::Folder;

const CARGO_TOML: &str = include_str!("../Cargo.toml");

fn pins() -> Folder {
    let folder = Folder::open(Path::new("../crds/upstream")).unwrap();
    assert!(!folder.manifest().families().is_empty());
    folder
}

#[test]
fn every_family_is_a_feature_a_part_of_full_and_a_module() {
    for name in pins().manifest().families().keys() {
        assert!(CARGO_TOML.lines().any(|line| line == format!("{name} = []")), "{name} is no feature");
        assert!(CARGO_TOML.contains(&format!("    \"{name}\",")), "`full` lacks {name}");
        assert!(
            include_str!("../src/lib.rs").contains(&format!("{name}: \"{name}\", \"$OUT_DIR/{name}\";")),
            "{name} is no module"
        );
    }
}

#[test]
fn the_licence_field_names_every_upstream_licence() {
    let terms: Vec<_> = env!("CARGO_PKG_LICENSE").split(" AND ").collect();
    for (name, family) in pins().manifest().families() {
        assert!(terms.contains(&family.license.as_deref().unwrap()), "{name}");
    }
}

#[test]
fn the_manual_has_the_current_table() {
    let path = "../docs/catalogue.md";
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (prose, table) = page.split_at(page.find("| Feature | Upstream |").unwrap());
    let current = include_str!(concat!(env!("OUT_DIR"), "/families.md"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, format!("{prose}{current}")).unwrap();
    } else {
        assert!(table == current, "the table is stale; UPDATE_DOCS=1 rewrites it");
    }
}
