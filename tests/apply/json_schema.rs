use crds::serde_json::{Value, json};
use schemars::{JsonSchema, schema_for};

use crate::{Gadget, GadgetSpec, GadgetSpecMode, GadgetSpecPorts, GadgetSpecPortsPatch, older};

fn schema<T: JsonSchema>() -> Value {
    let mut schema = schema_for!(T);
    schema.remove("$schema");
    schema.remove("title");
    schema.to_value()
}

#[test]
fn every_shape_has_its_wire_form_and_an_optional_field_takes_a_null() {
    let text = json!({"type": ["string", "null"]});
    let integer = json!({"type": "integer", "format": "int64"});
    let (spec, object) = (schema::<GadgetSpec>(), json!(["object", "null"]));
    for (key, expected) in [
        ("size", json!({"type": ["integer", "null"], "format": "int32"})),
        ("ratio", json!({"type": ["number", "null"]})),
        ("surge", json!({"x-kubernetes-int-or-string": true, "nullable": true})),
        ("note", text.clone()),
        ("mode", json!({"type": ["string", "null"], "enum": ["Fast", "Safe", null]})),
        ("codes", json!({"type": ["array", "null"], "items": integer})),
        ("limits", json!({"type": object, "additionalProperties": text})),
        ("config", json!({"x-kubernetes-preserve-unknown-fields": true, "nullable": true})),
        ("template", json!({"type": object, "x-kubernetes-preserve-unknown-fields": true})),
        ("open", json!({"type": object, "properties": {"known": text}, "x-kubernetes-preserve-unknown-fields": true})),
        ("ports", json!({"type": ["array", "null"], "items": schema::<GadgetSpecPorts>()})),
    ] {
        assert_eq!(spec["properties"][key], expected, "{key}");
    }
    assert_eq!(schema::<GadgetSpecMode>(), json!({"type": "string", "enum": ["Fast", "Safe"]}));
    assert_eq!(schema::<crds::DateTime>(), json!({"type": "string", "format": "date-time"}));
}

#[test]
fn required_fields_are_those_of_the_rust_type() {
    assert_eq!(schema::<older::GadgetSpecPorts>()["required"], json!(["port", "protocol"]));
    assert_eq!(schema::<GadgetSpecPortsPatch>()["required"], json!(["port"]));
    assert_eq!(schema::<GadgetSpec>().get("required"), None);
    let condition = schema::<crds::Condition>();
    assert_eq!(condition["required"], json!(["lastTransitionTime", "message", "reason", "status", "type"]));
}

#[test]
fn a_resource_is_an_embedded_one() {
    let gadget = schema::<Gadget>();
    assert_eq!(gadget["x-kubernetes-embedded-resource"], true);
    assert_eq!(gadget["properties"]["metadata"], json!({"type": "object"}));
    assert_eq!(gadget["properties"]["apiVersion"], json!({"type": "string"}));
    assert_eq!(gadget["properties"]["spec"]["properties"], schema::<GadgetSpec>()["properties"]);
}
