use std::fs;

use anyhow::Result;
use toml_edit::DocumentMut;

use crate::lists::{self, FILES, List};
use crate::{PINS, root};

#[test]
fn the_lists_are_current() {
    let stale = Vec::from_iter(lists::stale(&root()).unwrap().into_iter().map(|list| list.path));
    assert!(stale.is_empty(), "run `cargo pins list` to rewrite {stale:?}");
}

/// What changes in a copy of the repository whose pins have one more family.
fn after_adding(name: &str, license: Option<&str>) -> Result<Vec<List>> {
    let copy = tempfile::tempdir()?;
    let license = license.map(|license| format!("license = {license:?}")).unwrap_or_default();
    let (source, digest) = ("github:o/r@v1/lamp.yaml", "0".repeat(64));
    let family = format!("[{name}]\n{license}\nsources = [{source:?}]");
    let pin = format!(
        "[[file]]\npath = '{name}/lamp.yaml'\nsource = {source:?}\nsha256 = {digest:?}\n\
         group = 'example.test'\nkind = 'Lamp'\nversions = ['v1']"
    );
    let pins = [(format!("{PINS}/crds.toml"), family), (format!("{PINS}/crds.lock"), pin)];
    for (path, more) in FILES.map(|(path, _)| (path.to_owned(), String::new())).into_iter().chain(pins) {
        fs::create_dir_all(copy.path().join(&path).parent().unwrap())?;
        fs::write(copy.path().join(&path), fs::read_to_string(root().join(&path))? + &more)?;
    }
    lists::stale(copy.path())
}

fn has(list: &toml_edit::Item, entry: &str) -> bool {
    list.as_array().unwrap().iter().any(|it| it.as_str() == Some(entry))
}

#[test]
fn a_permissive_family_joins_the_main_package() {
    let [types, manual] = &after_adding("lamps", Some("ISC")).unwrap()[..] else { panic!("two files change") };
    let types: DocumentMut = types.text.parse().unwrap();
    assert!(has(&types["features"]["full"], "lamps") && types["features"]["lamps"].as_array().unwrap().is_empty());
    assert!(has(&types["package"]["include"], "/upstream/lamps/*.yaml"));
    assert!(types["package"]["license"].as_str().unwrap().contains(" AND ISC"));
    assert!(manual.text.contains("`lamps`,"));
}

#[test]
fn any_other_licence_stays_out_of_it() {
    let lists = after_adding("lamps", Some("MPL-2.0 OR EUPL-1.2")).unwrap();
    let [types, copyleft, files, _] = &lists[..] else { panic!("all files change") };
    assert!(!types.text.contains("MPL") && !types.text.contains("/upstream/lamps"));
    assert!(types.text.contains("\nlamps = [\"dep:crds-types-copyleft\"]\n"));
    assert!(copyleft.text.contains(" AND (MPL-2.0 OR EUPL-1.2)") && copyleft.text.contains("/upstream/lamps/*.yaml"));
    assert!(files.text.contains("lamps/lamp.yaml\n"));
}

#[test]
fn a_family_needs_a_licence_and_a_name_that_rust_allows() {
    let refusal = |name, license| after_adding(name, license).err().unwrap().to_string();
    assert!(refusal("lamps", None).contains("--license"));
    for name in ["desk-lamps", "3d", "type", "full"] {
        assert!(refusal(name, Some("MIT")).contains("under another name"), "{name}");
    }
}
