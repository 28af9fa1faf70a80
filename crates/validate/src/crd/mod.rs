//! The server's verdict on a new CustomResourceDefinition.
//!
//! Here a CRD is the object that is judged, so these modules read its JSON, where the model would
//! hide what makes no sense. Only a schema found to be sound is handed on as a model.

mod bounds;
mod conversion;
mod decode;
mod defaults;
mod keywords;
mod merging;
mod names;
mod structure;
mod versions;

use crds_schema::{KIND, V1};
use crds_yaml::Scalars;
use serde_json::Value;

use crate::path::Path;
use crate::release::verdict_of_all;
use crate::schema::list;
use crate::violation::{Reason, Violation, Violations, describe, quote};
use crate::{limits, whole_floats_to_integers};

/// The verdict on creating this CustomResourceDefinition, with strict field validation.
///
/// A violation's `field` is its place in the CRD as written, such as
/// `spec.versions[0].schema.openAPIV3Schema.properties[spec].type`.
///
/// # Errors
///
/// The reasons for which any release of Kubernetes would refuse it, and the bounds that are
/// [`Unsatisfiable`](Reason::Unsatisfiable). A schema's rules and defaults are judged only once the rest of that
/// schema is sound.
pub fn validate_crd(crd: &Value) -> Result<(), Violations> {
    limits::check_object(crd)?;
    crate::validator::check_kind(crd, V1, KIND)?;
    let decode::Decoded { crd, refused, .. } = decode::decode(crd);
    // A value of the wrong type is gone now, and the later checks would call it missing.
    if refused.iter().any(|fault| fault.reason != Reason::UnknownField) {
        return Violations::verdict(refused);
    }
    verdict_of_all(|release| {
        let mut faults = Faults(refused.clone());
        names::check(&crd, release, &mut faults);
        versions::check(&crd, release, &mut faults);
        conversion::check(&crd["spec"]["conversion"], release, &mut faults);
        faults.0
    })
}

/// The verdict on each CustomResourceDefinition in a YAML or JSON text, read as kubectl reads it.
/// Other objects are skipped.
///
/// # Errors
///
/// The reasons for which the server would refuse any of them. A text that cannot be read, or that
/// holds no definition, gives one violation with the reason [`NotChecked`](Reason::NotChecked).
pub fn validate_crd_text(text: &str) -> Result<(), Violations> {
    let crds = definitions_in(text)?;
    let mut found = Vec::new();
    for crd in &crds {
        for mut violation in validate_crd(crd).err().into_iter().flatten() {
            if crds.len() > 1 {
                violation.message += &format!(" (in {})", describe(&crd["metadata"]["name"]));
            }
            found.push(violation);
        }
    }
    Violations::verdict(found)
}

/// The verdict on the definition of one kind among the bytes of a file. Generated code calls this.
#[doc(hidden)]
pub fn validate_crd_file(file: &[u8], group: &str, kind: &str) -> Result<(), Violations> {
    let crds = definitions_in(&crds_yaml::decode(file).map_err(Violations::not_checked)?)?;
    let crd = crds.iter().find(|crd| crd["spec"]["group"] == group && crd["spec"]["names"]["kind"] == kind);
    validate_crd(crd.ok_or_else(|| Violations::not_checked(format_args!("its file does not define {kind}")))?)
}

/// As kubectl would send them. There is at least one.
fn definitions_in(text: &str) -> Result<Vec<Value>, Violations> {
    let documents = crds_yaml::read_documents(text, Scalars::Kubectl).map_err(Violations::not_checked)?;
    let objects = documents.into_iter().flat_map(|document| crds_schema::objects(document.value));
    let mut crds: Vec<_> = objects.map(|(_, object)| object).filter(|object| object["kind"] == KIND).collect();
    if crds.is_empty() {
        return Err(Violations::not_checked(format_args!("the text holds no {KIND}")));
    }
    crds.iter_mut().for_each(whole_floats_to_integers);
    Ok(crds)
}

/// The unknown keywords of a CustomResourceDefinition that the server drops without a word, which
/// are those below `items` and `additionalProperties`. They are most often typing mistakes.
pub fn ignored_keywords(crd: &Value) -> Vec<Violation> {
    if limits::is_too_deep(crd) { Vec::new() } else { decode::decode(crd).ignored }
}

/// What has been found so far.
struct Faults(Vec<Violation>);

impl Faults {
    fn required(&mut self, path: &Path, message: impl Into<String>) {
        self.0.push(Violation::new(path, Reason::Required, message));
    }

    fn invalid(&mut self, path: &Path, message: impl Into<String>) {
        self.0.push(Violation::new(path, Reason::Invalid, message));
    }

    fn forbidden(&mut self, path: &Path, message: impl Into<String>) {
        self.0.push(Violation::new(path, Reason::Forbidden, message));
    }

    /// The text under a key that must be there.
    fn require<'a>(&mut self, parent: &'a Value, key: &str, path: &Path) -> Option<&'a str> {
        let text = parent[key].as_str();
        if text.is_none() {
            self.required(&path.field(key), "required");
        }
        text
    }

    /// Checks the text under a key, if it is there.
    fn one_of(&mut self, parent: &Value, key: &str, allowed: &[&str], path: &Path) {
        let Some(text) = parent[key].as_str().filter(|text| !allowed.contains(text)) else { return };
        let listed = allowed.iter().map(|it| quote(it)).collect::<Vec<_>>().join(", ");
        let message = format!("must be one of {listed}, but is {}", quote(text));
        self.0.push(Violation::new(&path.field(key), Reason::NotSupported, message));
    }
}

/// Whether a decoded field says anything. An empty list or map doesn't.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => !entries.is_empty(),
        _ => true,
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&str, &Value)> {
    map.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

fn texts(texts: &Value) -> impl Iterator<Item = &str> {
    list(texts).iter().filter_map(Value::as_str)
}

/// The end of a message about a name that is not among the properties of `schema`.
fn suggestion(name: &str, schema: &Value) -> String {
    crds_schema::did_you_mean(name, entries(&schema["properties"]).map(|(key, _)| key))
}
