use std::fmt;

use k8s_openapi::jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};

use crate::resource::group_of;
use crate::walk::{Mode, Walkable, read_leniently};

/// Turns a value into another type with the same JSON, such as a generated toleration into
/// k8s-openapi's `Toleration` or back.
///
/// It is an error if the target has no room for a field, if the server would prune the field from a
/// generated target, or if a value would change. The target may spell the same value in another way, as
/// `Quantity` does with a number and `Time` with a time zone. A `null` counts as absent. The target may give
/// its default to a field that is absent, as k8s-openapi's types do with each required one.
///
/// It also turns one version of a kind into another, as the server does for a CRD without a conversion webhook.
/// With a webhook, that is an error unless the two versions have the same schema.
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
    let converted = Mode::Converting.during(|| T::deserialize(&json)).map_err(ConvertError::Mismatch)?;
    let kept = Mode::Pruned.during(|| serde_json::to_value(&converted)).map_err(ConvertError::Mismatch)?;
    check_kept(&json, Some(&kept)).map_err(ConvertError::at_top)?;
    Ok(converted)
}

/// A generated copy of one of k8s-openapi's types, which keeps whatever it has no room for as unknown fields.
pub fn from_core<T: Walkable>(core: impl Serialize) -> T {
    read_leniently(&core_json(core))
}

/// The JSON of one of k8s-openapi's types.
pub(crate) fn core_json(core: impl Serialize) -> Value {
    serde_json::to_value(core).expect("k8s-openapi's types are JSON")
}

/// A null field counts as absent, since derived types write one for `None`.
fn check_kept(before: &Value, after: Option<&Value>) -> Result<(), ConvertError> {
    match (before, after.ok_or(ConvertError::Lost(String::new()))?) {
        (Value::Object(fields), Value::Object(kept)) => (fields
            .iter()
            .filter(|(key, field)| !field.is_null() && !is_renamed(key, fields, kept)))
        .try_for_each(|(key, field)| check_kept(field, kept.get(key)).map_err(|error| error.under(&format!(".{key}")))),
        (Value::Array(items), Value::Array(kept)) if items.len() == kept.len() => (items.iter().enumerate())
            .try_for_each(|(at, item)| check_kept(item, kept.get(at)).map_err(|error| error.under(&format!("[{at}]")))),
        (before, after) if before == after || is_respelled(before, after) => Ok(()),
        _ => Err(ConvertError::Changed(String::new())),
    }
}

/// Whether this key of the header differs only because the object has moved to another version of its group,
/// or because kubectl's `List` has become a typed one.
fn is_renamed(key: &str, before: &Map<String, Value>, after: &Map<String, Value>) -> bool {
    fn group(api_version: &Value) -> Option<&str> {
        group_of(api_version.as_str()?)
    }

    let was_list = || before.get("kind").is_some_and(|kind| kind == "List") && after.contains_key(key);
    match key {
        "apiVersion" => group(&before[key]).is_some_and(|it| Some(it) == after.get(key).and_then(group)) || was_list(),
        "kind" => was_list(),
        _ => false,
    }
}

fn is_respelled(before: &Value, after: &Value) -> bool {
    match (before, after) {
        (Value::Number(before), Value::Number(after)) => is_same_number(before, after),
        (Value::Number(number), Value::String(text)) | (Value::String(text), Value::Number(number)) => {
            text.parse().is_ok_and(|parsed| is_same_number(number, &parsed))
        }
        (Value::String(before), Value::String(after)) => {
            before.parse::<Timestamp>().is_ok_and(|instant| after.parse().ok() == Some(instant))
        }
        _ => false,
    }
}

fn is_same_number(one: &Number, other: &Number) -> bool {
    let exact = |number: &Number| number.as_i128().or_else(|| number.as_f64().map(|float| float as i128));
    one.as_f64() == other.as_f64() && exact(one) == exact(other)
}

/// Why [`convert`] failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum ConvertError {
    /// The target type cannot read the value.
    Mismatch(serde_json::Error),
    /// The target type, or the server after it, would drop the field at this path.
    Lost(String),
    /// The target type would hold another value at this path.
    Changed(String),
}

impl ConvertError {
    /// Builds the path on the way out, so that success pays nothing for it.
    fn under(mut self, step: &str) -> Self {
        if let Self::Lost(path) | Self::Changed(path) = &mut self {
            path.insert_str(0, step);
        }
        self
    }

    fn at_top(mut self) -> Self {
        if let Self::Lost(path) | Self::Changed(path) = &mut self
            && path.starts_with('.')
        {
            path.remove(0);
        }
        self
    }
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mismatch(error) => error.fmt(f),
            Self::Lost(path) => write!(f, "{path}: the target type has no such field"),
            Self::Changed(path) if path.is_empty() => f.write_str("the target type cannot hold this value"),
            Self::Changed(path) => write!(f, "{path}: the target type cannot hold this value"),
        }
    }
}

impl std::error::Error for ConvertError {}
