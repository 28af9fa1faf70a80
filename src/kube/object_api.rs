use std::fmt::Debug;

use kube::api::{Api, PatchParams};
use kube::{Resource, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::apply::{apply, apply_status};
use super::{refusal, to_json};
use crate::metadata::SERVER_SET;

/// Server-side apply of a whole object, of any kind: generated, k8s-openapi's or derived.
pub trait ObjectApiExt<K> {
    /// The field manager of `params` now wants every field that `object` has.
    ///
    /// It leaves out what the server refuses in an apply: the metadata that only the server sets, and the
    /// `null` that a derived type writes for `None`. A `uid` or `resourceVersion` stays, as a precondition.
    fn apply_object(&self, object: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;

    /// The same for the object's `status`, where that is a subresource.
    fn apply_object_status(&self, object: &K, params: &PatchParams) -> impl Future<Output = Result<K>> + Send;
}

impl<K: Resource + Clone + Debug + Serialize + DeserializeOwned + Send + Sync> ObjectApiExt<K> for Api<K> {
    async fn apply_object(&self, object: &K, params: &PatchParams) -> Result<K> {
        apply(self, object.meta(), &to_applied_json(object)?, params).await
    }

    async fn apply_object_status(&self, object: &K, params: &PatchParams) -> Result<K> {
        apply_status(self, object.meta(), &to_applied_json(object)?, params).await
    }
}

fn to_applied_json(object: &impl Serialize) -> Result<Value> {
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
