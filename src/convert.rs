use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Turns a value into another type with the same JSON, such as a generated toleration into
/// k8s-openapi's `Toleration` or back.
///
/// A field that the target has no room for is an error. The target may respell a value, as `Time` does
/// with whole seconds in UTC.
///
/// ```
/// use crds::k8s_openapi::api::core::v1::SecretReference;
///
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// let parent = ListenerSetSpecParentRef::new("edge").with_namespace("infra");
/// let reference: SecretReference = crds::convert(&parent)?;
/// assert_eq!(reference.namespace.as_deref(), Some("infra"));
/// assert!(crds::convert::<SecretReference>(&parent.with_kind("Gateway")).is_err());
/// # Ok::<(), crds::ConvertError>(())
/// ```
pub fn convert<T: Serialize + DeserializeOwned>(value: &impl Serialize) -> Result<T, ConvertError> {
    let json = serde_json::to_value(value).map_err(ConvertError::Mismatch)?;
    let converted = T::deserialize(&json).map_err(ConvertError::Mismatch)?;
    match first_lost(&json, &serde_json::to_value(&converted).map_err(ConvertError::Mismatch)?) {
        Some(path) => Err(ConvertError::Lost(path.trim_start_matches('.').to_owned())),
        None => Ok(converted),
    }
}

/// Scalars are not compared, since a type may respell them: `Quantity` writes `1` as `"1"`.
fn first_lost(before: &Value, after: &Value) -> Option<String> {
    match before {
        Value::Null => None,
        _ if after.is_null() => Some(String::new()),
        Value::Object(fields) => {
            fields.iter().find_map(|(key, field)| Some(format!(".{key}{}", first_lost(field, &after[key])?)))
        }
        Value::Array(items) => {
            (0..items.len()).find_map(|index| Some(format!("[{index}]{}", first_lost(&items[index], &after[index])?)))
        }
        _ => None,
    }
}

/// Why [`convert`] failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum ConvertError {
    /// The target type cannot read the value.
    Mismatch(serde_json::Error),
    /// The target type would drop the field at this path.
    Lost(String),
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mismatch(error) => error.fmt(f),
            Self::Lost(path) => write!(f, "{path}: the target type has no such field"),
        }
    }
}

impl std::error::Error for ConvertError {}
