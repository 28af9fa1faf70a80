use serde_json::{Map, Value, json};

/// Adds the metadata that a stored object has, with `managedFields` as an apply records them.
/// Lists count as atomic, which is their default.
pub fn as_the_server_lists(line: &str) -> String {
    let mut object: Value = serde_json::from_str(line).unwrap();
    let time = "2026-01-01T00:00:00Z";
    let entry = json!({
        "apiVersion": object["apiVersion"], "manager": "benchmark", "operation": "Apply", "time": time,
        "fieldsType": "FieldsV1", "fieldsV1": { "f:spec": owned_fields(&object["spec"]) },
    });
    let metadata = &mut object["metadata"];
    metadata["uid"] = "6f1c7b1e-0c56-4a3b-9d0e-3f5a2b8c9d10".into();
    metadata["resourceVersion"] = "1234567".into();
    metadata["generation"] = 1.into();
    metadata["creationTimestamp"] = time.into();
    metadata["managedFields"] = json!([entry]);
    object.to_string()
}

fn owned_fields(value: &Value) -> Map<String, Value> {
    let Value::Object(fields) = value else { return Map::new() };
    let children = fields.iter().map(|(key, field)| (format!("f:{key}"), owned_fields(field).into()));
    children.collect()
}
