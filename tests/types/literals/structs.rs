use crds::prelude::*;
use crds::{Condition, LabelSelector, object};
use serde_json::{from_value, json};

use crate::*;

#[test]
fn a_literal_equals_what_constructors_and_setters_give() {
    let hostname = "shop.example.com";
    let literal = object!(ListenerSet {
        metadata: { name: "shop", labels: { "team": "web" } },
        spec: {
            parent_ref: { name: "edge" },
            listeners: [{ name: "web", port: 443, protocol: "HTTPS", hostname, tls: { mode: "Passthrough" } }],
        },
    });
    let tls = ListenerSetSpecListenersTls::default().with_mode(ListenerSetSpecListenersTlsMode::Passthrough);
    let web = ListenerSetSpecListeners::new("web", 443, "HTTPS").with_hostname(hostname).with_tls(tls);
    let built = ListenerSet::new("shop", ListenerSetSpec::new([web], ListenerSetSpecParentRef::new("edge")));
    assert_eq!(literal, built.with_label("team", "web"));
    assert_eq!(object!(ListenerSetList { items: [&literal] }), ListenerSetList::new([literal]));
}

#[test]
fn a_patch_needs_only_its_list_keys_and_takes_the_methods_of_the_prelude() {
    let owner = object!(Widget { metadata: { name: "owner", namespace: "prod", uid: "1" } });
    let patch = object!(SamplePatch { spec: { ports: [{ port: 80 }] } }).named("a").with_owner(&owner);
    assert_eq!(json!(patch)["spec"], json!({ "ports": [{ "port": 80 }] }));
    assert_eq!(patch.metadata.namespace.as_deref(), Some("prod"));
}

#[test]
fn empty_braces_and_brackets_are_written() {
    let spec = object!(SampleSpecPatch { toleration: {}, tags: [], limits: {}, values: {}, anything: {} });
    assert_eq!(json!(spec), json!({ "toleration": {}, "tags": [], "limits": {}, "values": {}, "anything": {} }));
    assert_eq!(object!(SamplePatch {}), SamplePatch::default());
}

#[test]
fn ready_made_types_take_literals() {
    let selector = object!(LabelSelector { match_expressions: [{ key: "app", operator: "Exists" }] });
    assert_eq!(json!(selector), json!({ "matchExpressions": [{ "key": "app", "operator": "Exists" }] }));

    let time = "2026-01-01T00:00:00Z";
    let ready =
        object!(Condition { type: "Ready", status: "True", reason: "Up", message: "", last_transition_time: time });
    assert_eq!(ready, Condition::new(time, "", "Up", true.into(), "Ready"));
    assert_eq!(object!(Condition { r#type: "Ready", status: true, ..&ready }), ready);
}

#[test]
fn zero_in_a_required_field_is_written_also_over_a_base_that_lacked_it() {
    let zeros = json!({ "count": 0, "leader": { "name": "" } });
    assert_eq!(json!(object!(SampleStatus { count: 0, leader: { name: "" } })), zeros);

    let stored: SampleStatus = from_value(json!({ "leader": {} })).unwrap();
    assert_eq!(json!(object!(SampleStatus { ..&stored })), json!({ "leader": {} }));
    assert_eq!(json!(object!(SampleStatus { count: 0, leader: { name: "", ..&stored.leader }, ..stored })), zeros);
}

#[test]
fn fields_override_a_base_wherever_it_stands() {
    let base = object!(SampleSpec { zone: "north", active: true, small: 1, toleration: { key: "a" } });
    let last = object!(SampleSpec { zone: format!("{}-2", base.zone), small: None, ..base.clone() });
    assert_eq!(json!(last), json!({ "zone": "north-2", "active": true, "toleration": { "key": "a" } }));
    assert_eq!(object!(SampleSpec { ..&base, zone: "north-2", small: None }), last);

    let patch = object!(SampleSpecPatch { toleration: { toleration_seconds: 5, ..&base.toleration }, ..base });
    assert_eq!(json!(patch)["toleration"], json!({ "key": "a", "tolerationSeconds": 5 }));
    assert_eq!(patch.small, Some(1));

    let no_base = None::<SampleSpecPatch>;
    assert_eq!(
        object!(SampleSpecPatch { small: 1, ..no_base }),
        object!(SampleSpecPatch { small: 1, ..Default::default() })
    );
}

#[test]
fn null_is_written_until_the_field_is_given_again() {
    let cleared = object!(SampleSpecPatch { note: null });
    assert_eq!((json!(cleared), &cleared), (json!({ "note": null }), &SampleSpecPatch::default().with_note_null()));
    assert_eq!(json!(object!(SampleSpecPatch { note: None, ..&cleared })), json!({}));

    let text = object!(SampleSpecPatch { note: "text", ..cleared });
    assert_eq!(json!(text), json!({ "note": "text" }));
    assert_eq!(json!(object!(SampleSpecPatch { note: null, ..text })), json!({ "note": null }));
}

#[test]
fn unknown_fields_are_a_map() {
    let patch = object!(SamplePatch {
        spec: { note: null, unknown_fields: { "minVersion": 1.3 } },
        unknown_fields: { "data": { "a": [1] } },
    });
    assert_eq!(json!(patch)["spec"], json!({ "note": null, "minVersion": 1.3 }));
    assert_eq!(json!(patch)["data"], json!({ "a": [1] }));
}

#[test]
fn a_literal_can_come_from_a_macro() {
    macro_rules! spec {
        ($key:ident, $mode:literal, $port:expr, $entry:literal) => {
            object!(SampleSpecPatch { $key, mode: $mode, large: $port, limits: { $entry: $port } })
        };
    }

    let zone = "north";
    let expected =
        json!({ "zone": "north", "mode": "Fast", "large": -5_000_000_000_i64, "limits": { "a": -5_000_000_000_i64 } });
    assert_eq!(json!(spec!(zone, "Fast", -5_000_000_000, "a")), expected);
}
