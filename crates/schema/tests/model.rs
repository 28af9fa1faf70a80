//! What the model says of a schema and of a definition.

use crds_schema::{Additional, Bound, Conversion, Crd, ListType, Scale, Schema, Size, Type, object_meta};
use serde_json::{Value, json};

#[test]
fn an_untyped_node_has_its_contents() {
    let json = json!({
        "x-kubernetes-preserve-unknown-fields": true,
        "required": ["b", "elsewhere"],
        "properties": {"b": {"type": "boolean"}, "a": {"type": "string", "x-kubernetes-int-or-string": true}},
        "additionalProperties": false,
        "items": {"type": "number"},
    });
    let schema = Schema::new(&json);
    assert_eq!((schema.ty, schema.is_object()), (Type::Any, false));
    let properties: Vec<_> = schema.properties.iter().map(|it| (it.key, it.required, it.schema.ty)).collect();
    assert_eq!(properties, [("a", false, Type::IntOrString), ("b", true, Type::Boolean)]);
    assert_eq!(schema.required(), ["b", "elsewhere"]);
    assert!(matches!(schema.additional, Additional::Forbidden));
    assert_eq!(schema.items.unwrap().ty, Type::Number);
    assert!(Schema::new(&json!({"properties": {}})).is_object());
}

#[test]
fn constraints_are_read_on_demand() {
    let json = json!({
        "minimum": 1, "exclusiveMinimum": true, "exclusiveMaximum": true, "maxLength": 8.0, "minItems": 2,
        "pattern": "^a", "oneOf": [{"required": ["a"]}, {"required": ["b"]}], "not": {"enum": [3]},
        "x-kubernetes-validations": [{"rule": "self > 0", "optionalOldSelf": false}],
    });
    let schema = Schema::new(&json);
    assert_eq!((schema.bounds().minimum, schema.bounds().maximum), (Some(Bound { limit: 1.0, exclusive: true }), None));
    assert_eq!(schema.length(), Size { min: None, max: Some(8) });
    assert_eq!((schema.item_count().min, schema.property_count()), (Some(2), Size::default()));
    assert_eq!(schema.pattern(), Some("^a"));
    let junctors = schema.junctors().unwrap();
    assert_eq!((junctors.one_of[1].required(), junctors.not.unwrap().choices), (vec!["b"], &[json!(3)][..]));
    let rule = schema.rules().next().unwrap();
    assert_eq!((rule.expression, rule.message, rule.optional_old_self), ("self > 0", "", Some(false)));
    assert_eq!(Schema::new(&json!({"allOf": [], "not": null})).junctors(), None);
}

#[test]
fn a_definition_has_all_that_the_server_acts_on() {
    let version = json!({
        "name": "v1",
        "subresources": {"scale": {"specReplicasPath": ".spec.n", "statusReplicasPath": ".status.n"}},
        "selectableFields": [{"jsonPath": ".spec.zone"}],
        "additionalPrinterColumns": [{"name": "Zone", "type": "string", "jsonPath": ".spec.zone", "priority": 1}],
    });
    let crd = Crd::from_json(json!({"spec": {
        "group": "example.com",
        "names": {"kind": "Pool", "plural": "pools", "categories": ["all"]},
        "scope": "Cluster",
        "conversion": {"strategy": "Webhook", "webhook": {"conversionReviewVersions": ["v1"]}},
        "versions": [version],
    }}))
    .unwrap();
    assert_eq!((crd.singular().as_str(), crd.categories()), ("pool", vec!["all"]));
    assert_eq!(crd.conversion(), Conversion::Webhook { client_config: &Value::Null, review_versions: vec!["v1"] });
    let version = crd.preferred_version();
    assert_eq!((version.api_version().as_str(), version.kind, version.namespaced), ("example.com/v1", "Pool", false));
    let scale = Scale { spec_replicas: ".spec.n", status_replicas: ".status.n", label_selector: None };
    assert_eq!((version.scale(), version.selectable_fields()), (Some(scale), vec![".spec.zone"]));
    assert_eq!((version.printer_columns()[0].name, version.printer_columns()[0].priority), ("Zone", 1));
    assert!(version.schema().keeps_unknown());
}

#[test]
fn owners_are_merged_by_uid() {
    assert_eq!(object_meta().child("ownerReferences").unwrap().list_type, ListType::Map(vec!["uid".to_owned()]));
}
