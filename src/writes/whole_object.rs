//! The body of an apply, from an object of any type.

use kube::Result;
use serde::Serialize;
use serde_json::Value;

use super::{refusal, to_json};
use crate::metadata::SERVER_SET;

pub(crate) fn to_applied_json(object: &impl Serialize) -> Result<Value> {
    let mut json = to_json(object)?;
    // JSON doesn't tell a `None` from a null that was meant, and this form does.
    drop_unset(&mut json, &serde_value::to_value(object).map_err(|error| refusal(error.to_string()))?);
    if let Some(Value::Object(metadata)) = json.get_mut("metadata") {
        metadata.retain(|key, _| !SERVER_SET.contains(&key.as_str()));
    }
    Ok(json)
}

fn drop_unset(json: &mut Value, source: &serde_value::Value) {
    use serde_value::Value as Source;

    match (json, source) {
        (json, Source::Option(Some(source)) | Source::Newtype(source)) => drop_unset(json, source),
        (Value::Array(items), Source::Seq(sources)) => {
            items.iter_mut().zip(sources).for_each(|(item, source)| drop_unset(item, source));
        }
        (Value::Object(fields), Source::Map(sources)) => {
            for (key, source) in sources {
                let Source::String(key) = key else { continue };
                match fields.get_mut(key) {
                    Some(_) if *source == Source::Option(None) => _ = fields.remove(key),
                    Some(field) => drop_unset(field, source),
                    None => {}
                }
            }
        }
        _ => {}
    }
}
