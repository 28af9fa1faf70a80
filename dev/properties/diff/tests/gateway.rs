//! The report on a real upgrade stays short, though many paths share each type.

use std::fs;

use crds_diff::Diff;
use crds_schema::Crd;

fn release(tag: &str) -> Vec<Crd> {
    let folder = crds_outside_data::path(&format!("mirror/kubernetes-sigs/gateway-api/{tag}/config/crd/standard"));
    let texts = fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    texts.flat_map(|text| crds_schema::load(&text).unwrap()).collect()
}

#[test]
fn an_upgrade_of_gateway_api_is_24_changes() {
    let diff = Diff::between(release("v1.4.1"), release("v1.6.1"));
    let breaking_rust = diff.changes.iter().map(|(change, _)| change).filter(|change| change.breaks.rust());
    assert_eq!(
        Vec::from_iter(breaking_rust.map(|change| &change.summary)),
        ["now required", "type enum -> string", "now optional"]
    );
    assert_eq!(diff.changes.len(), 24);
}
