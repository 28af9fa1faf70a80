//! Feature `yaml`: manifests that mean to kubectl what they mean to us.

mod secrets;

use std::fmt;

use crds_yaml::{Document, Scalars};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::walk::Mode;

/// Writes one YAML document, with `apiVersion`, `kind`, `metadata` and `spec` first, and `name` first in an item.
///
/// Every string that kubectl would take for something else is quoted, keys too.
///
/// ```
/// use crds::prelude::*;
///
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// let patch = ListenerSetPatch::new("shop").with_label("tls", "on");
/// let yaml = crds::to_yaml(&patch)?;
/// assert!(yaml.contains(r#"tls: "on""#));
/// assert_eq!(crds::from_yaml::<ListenerSetPatch>(&yaml)?, patch);
/// # Ok::<(), crds::YamlError>(())
/// ```
pub fn to_yaml(value: &impl Serialize) -> Result<String, YamlError> {
    Ok(crds_yaml::to_manifest(value)?)
}

/// Writes each object in a list or tuple as a document. A tuple can mix kinds. Lists inside it are
/// flattened, and `None` is skipped.
///
/// ```
/// use crds::k8s_openapi::api::core::v1::ConfigMap;
/// use crds::serde_json::{Value, from_value};
///
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// let yaml = crds::to_yaml_documents(&(ConfigMap::default(), ListenerSetPatch::new("shop")))?;
///
/// let documents: Vec<Value> = crds::from_yaml_documents(&yaml)?;
/// let shop = documents.into_iter().find(ListenerSet::is_instance).unwrap();
/// assert_eq!(from_value::<ListenerSetPatch>(shop)?, ListenerSetPatch::new("shop"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_yaml_documents(documents: &(impl Serialize + ?Sized)) -> Result<String, YamlError> {
    let json = serde_json::to_value(documents).map_err(|error| YamlError::new(None, error))?;
    if json.is_object() {
        return Err(YamlError::new(None, "expected a list or tuple of documents; `to_yaml` writes a single one"));
    }
    let mut written = Vec::new();
    write_objects(&json, &mut written)?;
    Ok(written.join("---\n"))
}

fn write_objects(json: &Value, written: &mut Vec<String>) -> Result<(), YamlError> {
    match json {
        Value::Null => {}
        Value::Object(_) => written.push(to_yaml(json)?),
        Value::Array(items) => items.iter().try_for_each(|item| write_objects(item, written))?,
        _ => return Err(YamlError::new(None, "a document must be an object, not a string, number or boolean")),
    }
    Ok(())
}

/// Reads a text of exactly one YAML or JSON document, as kubectl does: a bare `on` is a boolean, and
/// `0755` is 493. A Resource, List or Patch needs its `apiVersion` and `kind`. No error repeats a value of a Secret.
pub fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T, YamlError> {
    match &crds_yaml::read_documents(text, Scalars::Kubectl)?[..] {
        [document] => read(document),
        [] => Err(YamlError::new(None, "there is no document")),
        [_, second, ..] => {
            Err(YamlError::new(Some(second.line), "a second document starts here; `from_yaml_documents` reads several"))
        }
    }
}

/// Reads every document that isn't empty. For mixed kinds, read `serde_json::Value`s and sort them
/// with `is_instance`, as in the example of [`to_yaml_documents`].
pub fn from_yaml_documents<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, YamlError> {
    crds_yaml::read_documents(text, Scalars::Kubectl)?.iter().map(read).collect()
}

fn read<T: DeserializeOwned>(document: &Document<'_>) -> Result<T, YamlError> {
    let read = |value: &Value| Mode::Manifest.during(|| T::deserialize(value)).map_err(|error| error.to_string());
    read(&document.value).map_err(|message| {
        let message = secrets::withhold(message, &document.value, &|value| read(value).err());
        YamlError::new(Some(document.line), format_args!("in the document that starts here: {message}"))
    })
}

/// Why YAML could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YamlError {
    line: Option<usize>,
    reason: String,
}

impl YamlError {
    fn new(line: Option<usize>, reason: impl fmt::Display) -> Self {
        Self { line, reason: reason.to_string() }
    }

    /// The line of a syntax error, or the first line of a document that doesn't fit the type.
    /// Lines are counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

#[doc(hidden)]
impl From<crds_yaml::Error> for YamlError {
    fn from(error: crds_yaml::Error) -> Self {
        Self::new(error.line, error.kind)
    }
}

impl fmt::Display for YamlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.reason)
    }
}

impl std::error::Error for YamlError {}
