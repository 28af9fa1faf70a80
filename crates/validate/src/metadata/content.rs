//! What the fields of normalized metadata may hold.

use serde_json::Value;

use crate::names::Name;
use crate::path::{Path, Step};
use crate::schema::list;
use crate::violation::{Reason, Violation};

const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

pub(super) fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &str)> {
    let entries = map.as_object().into_iter().flatten();
    entries.map(|(key, value)| (key, value.as_str().unwrap_or_default()))
}

pub(super) fn check_name(metadata: &Value, kind: Name, path: &Path, found: &mut Vec<Violation>) {
    if let Some(prefix) = metadata["generateName"].as_str().filter(|it| !kind.accepts_prefix(it)) {
        found.push(Violation::misnamed(&path.field("generateName"), prefix, kind));
    }
    if let Some(name) = metadata["name"].as_str().filter(|name| !kind.accepts(name)) {
        found.push(Violation::misnamed(&path.field("name"), name, kind));
    }
}

pub(super) fn check_content(metadata: &Value, namespaced: bool, path: &Path, found: &mut Vec<Violation>) {
    if let Some(namespace) = metadata["namespace"].as_str()
        && namespaced
        && !Name::Label.accepts(namespace)
    {
        found.push(Violation::misnamed(&path.field("namespace"), namespace, Name::Label));
    }
    check_labels_and_annotations(metadata, path, found);
    check_owners(list(&metadata["ownerReferences"]), &path.field("ownerReferences"), found);
    check_finalizers(list(&metadata["finalizers"]), &path.field("finalizers"), found);
}

pub(crate) fn check_labels_and_annotations(metadata: &Value, path: &Path, found: &mut Vec<Violation>) {
    for (key, value) in entries(&metadata["labels"]) {
        for (text, name) in [(key.as_str(), Name::Qualified), (value, Name::LabelValue)] {
            if !name.accepts(text) {
                found.push(Violation::misnamed(&path.field("labels"), text, name).within(Step::Key(key.clone())));
            }
        }
    }
    check_annotations(&metadata["annotations"], &path.field("annotations"), found);
}

fn check_annotations(annotations: &Value, path: &Path, found: &mut Vec<Violation>) {
    let mut bytes = 0;
    for (key, value) in entries(annotations) {
        bytes += key.len() + value.len();
        if !Name::Qualified.accepts(&key.to_lowercase()) {
            found.push(Violation::misnamed(path, key, Name::Qualified).within(Step::Key(key.clone())));
        }
    }
    if bytes > MAX_ANNOTATION_BYTES {
        let message = format!("must have at most {MAX_ANNOTATION_BYTES} bytes, but have {bytes}");
        found.push(Violation::new(path, Reason::TooLong, message));
    }
}

fn check_owners(owners: &[Value], path: &Path, found: &mut Vec<Violation>) {
    for (index, owner) in owners.iter().enumerate() {
        let api_version = text(owner, "apiVersion");
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        for key in ["apiVersion", "kind", "name", "uid"] {
            let is_missing = match key {
                "apiVersion" => version.is_empty() || version.contains('/'),
                _ => text(owner, key).is_empty(),
            };
            if is_missing {
                let mut violation = Violation::new(&path.field(key), Reason::Invalid, "required");
                violation.path = path.index(index).field(key).steps();
                found.push(violation);
            }
        }
        if (group, version, text(owner, "kind")) == ("", "v1", "Event") {
            let violation = Violation::new(path, Reason::Invalid, "an Event cannot be an owner");
            found.push(violation.within(Step::Index(index)));
        }
    }
    if owners.iter().filter(|owner| owner["controller"] == true).count() > 1 {
        found.push(Violation::new(path, Reason::Invalid, "only one owner can be the controller"));
    }
}

fn check_finalizers(finalizers: &[Value], path: &Path, found: &mut Vec<Violation>) {
    for (index, finalizer) in finalizers.iter().filter_map(Value::as_str).enumerate() {
        if !Name::Qualified.accepts(finalizer) {
            found.push(Violation::misnamed(path, finalizer, Name::Qualified).within(Step::Index(index)));
        }
    }
    if ["orphan", "foregroundDeletion"].iter().all(|name| finalizers.iter().any(|it| it == name)) {
        let message = "cannot have both \"orphan\" and \"foregroundDeletion\"";
        found.push(Violation::new(path, Reason::Invalid, message));
    }
}

pub(super) fn check_managers(metadata: &Value, path: &Path, found: &mut Vec<Violation>) {
    let path = path.field("managedFields");
    for (index, entry) in list(&metadata["managedFields"]).iter().enumerate() {
        let mut check = |key, accepts: fn(&str) -> bool, reason, message: &str| {
            if !accepts(text(entry, key)) {
                found.push(Violation::new(&path.index(index).field(key), reason, message));
            }
        };
        let is_operation = |it: &str| matches!(it, "Apply" | "Update");
        check("operation", is_operation, Reason::Invalid, "must be \"Apply\" or \"Update\"");
        check("fieldsType", |it| matches!(it, "" | "FieldsV1"), Reason::Invalid, "must be \"FieldsV1\"");
        check("manager", |it| it.len() <= 128, Reason::TooLong, "must have at most 128 bytes");
        check("manager", |it| !it.contains(char::is_control), Reason::Invalid, "must be printable");
        check("subresource", |it| it.len() <= 256, Reason::TooLong, "must have at most 256 bytes");
    }
}
