//! An awkward user: no serde, `crds` under another name, std's names shadowed, and every warning denied.
//! The fixture's descriptions would fail if they ran as doctests or were read as links.

#![deny(warnings, missing_docs, missing_debug_implementations, unreachable_pub, unused, clippy::all, clippy::pedantic)]
#![forbid(unsafe_code)]

/// Types at the call site, beside impostors.
#[no_implicit_prelude]
pub mod shadowed {
    macro_rules! impostors {
        ($($name:ident)*) => {$(
            /// Not std's.
            #[derive(Debug)]
            pub struct $name;
        )*};
    }

    impostors!(Option Result Some None Ok Err String Vec Box Default Into From Clone PartialEq IntoIterator S D H);

    /// Not the crate.
    pub mod std {}
    /// Not the crate.
    pub mod core {}

    ::renamed::crd_types!("../../../tests/fixtures/awkward.yaml");
    ::renamed::crd_types!("../../../crds/gateway/listenerset.yaml");
    ::renamed::crd_types!("../../../tests/fixtures/mapping.yaml");

    /// A literal with every form in it.
    #[must_use]
    pub fn sample(zone: &str, tags: &[&str], base: &SampleSpec) -> Sample {
        let key = "memory";
        ::renamed::object!(Sample {
            metadata: { name: "a", labels: { "team": "web" } },
            spec: {
                zone,
                active: true,
                small: -1,
                ratio: 0.5,
                mode: "Fast",
                note: null,
                toleration: {},
                tags: ["a", ..tags],
                gaps: [1, null],
                limits: { "cpu": 1, (key): "1Gi", ..&base.limits },
                ports: [{ port: 80, target: { name: zone } }],
                values: { "a": [null, {}, []] },
                ..base
            },
        })
    }
}

/// A module for each version, one of them deprecated.
pub mod versioned {
    renamed::crd_types!("../../../tests/fixtures/versions.yaml", versions = all);
}

/// Types that nothing uses.
mod private {
    renamed::crd_types!("../../../tests/fixtures/versions.yaml", version = "v1beta1", rename = { WidgetSpec = Plan });
}

#[test]
fn types_work_among_impostors() {
    let object = shadowed::Awkward::new("a", shadowed::AwkwardSpec::default().with_gen(1).with_self("me"));
    assert_eq!(renamed::serde_json::json!(object)["spec"], renamed::serde_json::json!({ "gen": 1, "self": "me" }));
}

#[test]
fn a_literal_works_among_impostors() {
    let spec = shadowed::sample("north", &["b"], &shadowed::SampleSpec::default().with_large(2)).spec;
    assert_eq!((spec.zone.as_str(), spec.tags, spec.large), ("north", Some(vec!["a".into(), "b".into()]), Some(2)));

    let spec = renamed::object!(shadowed::AwkwardSpec { gen: 1, self: "me" });
    assert_eq!(spec, shadowed::AwkwardSpec::default().with_gen(1).with_self("me"));
}

#[test]
fn a_call_works_in_a_function_body() {
    renamed::crd_types!("../../../tests/fixtures/versions.yaml", versions = ["v1", "v2alpha1"]);
    let shared: v2alpha1::WidgetSpecOwner = v1::WidgetSpecOwner::new("me");
    assert_eq!(shared.name, "me");
}
