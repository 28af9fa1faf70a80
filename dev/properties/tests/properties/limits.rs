//! What is within the stated limits compiles, and what is past one is refused.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crds::CustomResource;
use crds_codegen::{MAX_ENUM_VALUES, MAX_FIELDS, MAX_LAYERS, Options};
use serde_json::{Value, json};

use crate::largest::{self, around_a_struct, fields, holder, map, values};

include!(concat!(env!("OUT_DIR"), "/largest.rs"));

trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}

fn is_usable<K: CustomResource<List: AutoTraits, Patch: AutoTraits> + AutoTraits>() {
    let object: K = serde_json::from_value(json!(K::default())).unwrap();
    assert_eq!(json!(K::Patch::from(object))["kind"], "Widget");
}

#[test]
fn the_largest_types_have_every_auto_trait() {
    assert_eq!(CHECKS.len(), largest::definitions().len());
    CHECKS.iter().for_each(|check| check());
}

fn refusal(schema: Value, options: &Options) -> Option<String> {
    let crds = crds_schema::load(&largest::definition(schema).to_string()).unwrap();
    crds_codegen::generate(&crds, options).err().map(|error| error.message)
}

#[test]
fn one_more_is_refused_with_a_remedy() {
    let replace = "use a type of your own, with `replace = { WidgetA = ... }`";
    let leave_out = "leave `Widget` out with `kinds`";
    let deep = "layers of structs, boxes, lists and maps, more than the limit of 120";
    let cases = [
        (holder(fields(MAX_FIELDS + 1)), "`a` in `Widget` has 2001 fields, more than the limit of 2000", replace),
        (fields(MAX_FIELDS + 1), "`Widget` has 2001 fields, more than the limit of 2000", leave_out),
        (
            holder(values(MAX_ENUM_VALUES + 1)),
            "`a` in `Widget` has 2001 enum values, more than the limit of 2000",
            replace,
        ),
        (around_a_struct(MAX_LAYERS / 2, map), &format!("`a` in `Widget` has 122 {deep}"), leave_out),
        (holder(around_a_struct(MAX_LAYERS / 2 - 1, map)), &format!("`a.a` in `Widget` has 121 {deep}"), replace),
    ];
    let replacements = vec![("WidgetA".to_owned(), "Mine".parse().unwrap())];
    let replaced = Options { replacements, ..Options::default() };
    for (schema, fault, remedy) in cases {
        assert_eq!(refusal(schema.clone(), &Options::default()), Some(format!("{fault}; {remedy}")));
        if remedy == replace {
            assert_eq!(refusal(schema, &replaced), None);
        }
    }
}

#[test]
fn a_key_in_a_refusal_cannot_drive_the_terminal() {
    let schema = json!({ "type": "object", "properties": { "a\u{1b}[2J\u{202e}": values(MAX_ENUM_VALUES + 1) } });
    assert!(refusal(schema, &Options::default()).unwrap().starts_with(r"`a\u{1b}[2J\u{202e}` in `Widget`"));
}
