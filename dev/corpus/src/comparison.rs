//! When a written object counts as the one that was read.

use crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

/// Equal JSON, but that numbers compare by value, `metadata` is as k8s-openapi keeps it, and a
/// `null` may vanish from a declared field that is not nullable.
pub fn same_object(sent: &Value, written: &Value, schema: &Value) -> Result<(), String> {
    let mut sent = sent.clone();
    let metadata: ObjectMeta = serde_json::from_value(sent["metadata"].take()).unwrap();
    sent["metadata"] = serde_json::to_value(metadata).unwrap();
    same(&sent, written, schema)
}

fn same(sent: &Value, written: &Value, schema: &Value) -> Result<(), String> {
    match (sent, written) {
        (Value::Object(sent), Value::Object(written)) => {
            if let Some(key) = written.keys().find(|key| !sent.contains_key(*key)) {
                return Err(format!(".{key} appeared"));
            }
            sent.iter().try_for_each(|(key, value)| {
                let schema = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
                match written.get(key) {
                    Some(written) => same(value, written, schema).map_err(|fault| format!(".{key}{fault}")),
                    None if value.is_null() && schema.is_object() && schema["nullable"] != true => Ok(()),
                    None => Err(format!(".{key} was lost")),
                }
            })
        }
        (Value::Array(sent), Value::Array(written)) if sent.len() == written.len() => {
            sent.iter().zip(written).try_for_each(|(sent, written)| {
                same(sent, written, &schema["items"]).map_err(|fault| format!("[]{fault}"))
            })
        }
        (Value::Number(one), Value::Number(other))
            if one.is_f64() != other.is_f64() && one.as_f64() == other.as_f64() =>
        {
            Ok(())
        }
        _ if sent == written => Ok(()),
        _ => Err(format!(": {sent} became {written}")),
    }
}
