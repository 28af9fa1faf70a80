//! `check --against`. That a real server's copies show no drift is tested in `outside`.

use crate::check::pinned;
use crate::fixtures::{crd, gadget, widget};

fn list(crds: &[String]) -> String {
    let items = crds.iter().map(|crd| format!("- {}\n", crd.replace('\n', "\n  ")));
    format!("apiVersion: v1\nkind: List\nitems:\n{}", String::from_iter(items))
}

#[test]
fn what_a_server_adds_and_other_kinds_are_no_drift() {
    let stored = widget()
        .replace("plural: widgets", "plural: widgets, singular: widget, listKind: WidgetList")
        .replace("  scope:", "  conversion: {strategy: None}\n  scope:")
        .replace("{type: string}", "{type: string, nullable: false, required: []}")
        .replace("metadata:", "status: {storedVersions: [v1]}\nmetadata:\n  uid: '1'\n  labels: {a: b}");
    pinned().pipe(&list(&[stored, gadget(), crd("Other", "a")]), "check --against -").exits(0).says("0 problems");
}

#[test]
fn any_change_of_schema_is_drift_and_is_shown() {
    for (change, shown) in [
        ("{type: string}, colour: {type: string}", "spec.colour: new field"),
        ("{type: string, description: New.}", "properties.size.description"),
        ("{type: string, title: New}", "properties.size.title"),
        ("{type: string, default: ''}", "properties.size.default"),
        ("{type: string, minLength: 0}", "properties.size.minLength"),
    ] {
        let cluster = list(&[widget().replace("{type: string}", change), gadget()]);
        pinned()
            .pipe(&cluster, "check --against -")
            .exits(1)
            .says("Widget.example.com differs")
            .says(shown)
            .says("1 problem");
    }
}

#[test]
fn a_missing_kind_is_drift_but_no_input_is_an_error() {
    let project = pinned();
    project
        .pipe(&list(&[widget()]), "check --against -")
        .exits(1)
        .says("Gadget.example.com is missing from the cluster");
    project.pipe("apiVersion: v1\nkind: List\nitems: []\n", "check --against -").exits(1).says("2 problems");
    project.pipe("", "check --against -").exits(2);
}

#[test]
fn built_in_kinds_are_not_looked_for_among_the_crds() {
    let project = pinned();
    project.pipe(include_str!("../../../tests/fixtures/openapi.json"), "add kubernetes -").exits(0);
    project.pipe(&list(&[widget(), gadget()]), "check --against -").exits(0).says("0 problems");
}
