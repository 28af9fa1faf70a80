//! Traits that `derive` names and `crds` implements itself. These run with and without the features that give them to all.

use std::collections::{BTreeSet, HashSet};

use serde_json::{from_value, json};

mod named {
    crds::crd_types!(
        "tests/fixtures/widget.yaml",
        "crds/gateway/listenerset.yaml",
        derive = {
            WidgetSpec = [Eq, std::hash::Hash, Ord, schemars::JsonSchema],
            WidgetSpecPatch = [Eq],
            ListenerSetSpecListenersTlsMode = [Hash, JsonSchema],
            ListenerSetStatusConditions = [Hash],
        },
    );

    /// No feature's method clashes with it.
    impl Widget {
        pub fn validate(&self) -> &'static str {
            "mine"
        }
    }
}

mod all {
    crds::crd_types!("tests/fixtures/nullable.yaml", versions = all, derive = [Eq, Hash, PartialOrd, JsonSchema], derive = {
        Hollow = [Hash],
    });
}

#[test]
fn they_agree_with_equality() {
    let read = |json| from_value::<named::WidgetSpec>(json).unwrap();
    let specs = [
        read(json!({"size": 1, "note": null})).with_note("a"),
        read(json!({"size": 1, "note": "a"})),
        read(json!({"size": 1})),
    ];
    assert_eq!((BTreeSet::from_iter(&specs).len(), HashSet::<_>::from_iter(&specs).len()), (2, 2));
    assert_eq!(BTreeSet::from([all::v1::HollowList::default(), all::v1::HollowList::default()]).len(), 1);
    assert_eq!(named::Widget::default().validate(), "mine");
}

#[test]
fn the_schema_is_that_of_the_json() {
    let schema = schemars::schema_for!(all::v1::Hollow).to_value();
    let note = json!({"type": ["string", "null"], "description": "What it says."});
    assert_eq!(schema["properties"]["spec"]["properties"], json!({"note": note}));
    assert_eq!(schemars::schema_for!(named::ListenerSetSpecListenersTlsMode).to_value()["enum"][0], "Passthrough");
}
