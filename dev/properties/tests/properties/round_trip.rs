//! Random objects through the compiled types of random schemas.

use crds::CustomResource;
use fastrand::Rng;
use serde_json::{Map, Value, json};

use crate::schemas::{self, COMPILED};

include!(concat!(env!("OUT_DIR"), "/compiled.rs"));

#[test]
fn objects_come_back_as_equal_json() {
    assert_eq!(CHECKS.len() as u64, COMPILED);
    CHECKS.iter().zip(0..).for_each(|(check, seed)| check(seed));
}

fn round_trips<K: CustomResource>(seed: u64) {
    let definition = schemas::definition(seed);
    assert_eq!(K::definition().to_crd().spec.names.kind, K::KIND);
    let random = &mut Rng::with_seed(seed);
    for _ in 0..50 {
        let mut object = instance(&definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"], random);
        object["apiVersion"] = K::API_VERSION.into();
        object["kind"] = K::KIND.into();
        object["metadata"] = json!({ "name": "a" });
        let text = object.to_string();

        let resource: K = serde_json::from_str(&text).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let patch: K::Patch = serde_json::from_str(&text).unwrap();
        assert_eq!(json!(resource), object, "seed {seed}");
        assert_eq!(json!(patch), object, "seed {seed}");
        assert_eq!(resource.clone(), resource, "seed {seed}");

        if K::HAS_STATUS_SUBRESOURCE {
            object.as_object_mut().unwrap().remove("status");
        }
        assert_eq!(json!(K::Patch::from(resource)), object, "seed {seed}");
    }
}

fn instance(schema: &Value, random: &mut Rng) -> Value {
    if schema["nullable"] == true && random.u8(..3) == 0 {
        return Value::Null;
    }
    let count = random.usize(..3);
    match schema["type"].as_str() {
        Some("string") => match schema["enum"].as_array() {
            Some(values) if random.u8(..4) > 0 => values[random.usize(..values.len())].clone(),
            _ => schemas::description(random).into(),
        },
        Some("boolean") => random.bool().into(),
        Some("integer") if schema["format"] == "int32" => random.i32(..).into(),
        Some("integer") => random.i64(..).into(),
        Some("number") if random.bool() => random.i32(..).into(),
        Some("number") => (random.f64() * 10f64.powi(random.i32(-30..3))).into(),
        Some("array") => (0..count).map(|_| instance(&schema["items"], random)).collect(),
        Some("object") if schema["additionalProperties"].is_object() => (0..count)
            .map(|_| (schemas::description(random), instance(&schema["additionalProperties"], random)))
            .collect(),
        Some("object") => fields(schema, random).into(),
        _ if schema["x-kubernetes-int-or-string"] == true => [json!(random.i64(..)), json!("80")][count % 2].clone(),
        _ => [json!([null, 1.5]), json!({ "a": null }), json!(u64::MAX)][count].clone(),
    }
}

fn fields(schema: &Value, random: &mut Rng) -> Map<String, Value> {
    let mut fields = Map::new();
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        if schema["required"].as_array().unwrap().contains(&json!(key)) || random.bool() {
            fields.insert(key.clone(), instance(property, random));
        }
    }
    if random.u8(..4) == 0 {
        fields.insert("unheardOf".into(), instance(&json!({ "nullable": true }), random));
    }
    fields
}
