//! Metadata passes through Go's `ObjectMeta`, whatever the CRD says about it.

use serde_json::Value;

use crate::path::Path;
use crate::violation::Violation;
use crate::{go, openapi};

#[derive(Clone, Copy)]
enum Shape {
    Text,
    /// Written even when empty.
    KeptText,
    Integer,
    /// Written even when zero.
    KeptInteger,
    Flag,
    Time,
    Anything,
    TextMap,
    List(&'static Shape),
    Struct(&'static [(&'static str, Shape)]),
}

const OBJECT_META: Shape = Shape::Struct(&[
    ("name", Shape::Text),
    ("namespace", Shape::Text),
    ("labels", Shape::TextMap),
    ("annotations", Shape::TextMap),
    ("generateName", Shape::Text),
    ("selfLink", Shape::Text),
    ("uid", Shape::Text),
    ("resourceVersion", Shape::Text),
    ("generation", Shape::Integer),
    ("creationTimestamp", Shape::Time),
    ("deletionTimestamp", Shape::Time),
    ("deletionGracePeriodSeconds", Shape::KeptInteger),
    ("ownerReferences", Shape::List(&OWNER_REFERENCE)),
    ("finalizers", Shape::List(&Shape::KeptText)),
    ("managedFields", Shape::List(&MANAGED_FIELDS_ENTRY)),
]);

const OWNER_REFERENCE: Shape = Shape::Struct(&[
    ("apiVersion", Shape::KeptText),
    ("kind", Shape::KeptText),
    ("name", Shape::KeptText),
    ("uid", Shape::KeptText),
    ("controller", Shape::Flag),
    ("blockOwnerDeletion", Shape::Flag),
]);

const MANAGED_FIELDS_ENTRY: Shape = Shape::Struct(&[
    ("manager", Shape::Text),
    ("operation", Shape::Text),
    ("apiVersion", Shape::Text),
    ("time", Shape::Time),
    ("fieldsType", Shape::Text),
    ("fieldsV1", Shape::Anything),
    ("subresource", Shape::Text),
]);

/// Removes empty fields, and reports and removes those that `ObjectMeta` cannot hold.
pub(super) fn normalize(metadata: &mut Value, path: &Path, found: &mut Vec<Violation>) {
    OBJECT_META.read(metadata, path, found);
}

impl Shape {
    fn read(self, value: &mut Value, path: &Path, found: &mut Vec<Violation>) {
        match (self, &mut *value) {
            (_, Value::Null) => *value = self.zero(),
            (Self::Text | Self::KeptText, Value::String(_)) | (Self::Flag, Value::Bool(_)) | (Self::Anything, _) => {}
            (Self::Integer | Self::KeptInteger, Value::Number(number)) if let Some(whole) = openapi::whole(number) => {
                *value = whole.into();
            }
            (Self::Time, Value::String(text)) if let Some(time) = go::time::parse_rfc3339(text) => {
                *text = time.to_utc().to_rfc3339_opts(chrono::SecondsFormat::Secs, true);
            }
            (Self::TextMap, Value::Object(entries)) => {
                for (key, entry) in entries {
                    Self::KeptText.read(entry, &path.field(key), found);
                }
            }
            (Self::List(shape), Value::Array(items)) => {
                for (index, item) in items.iter_mut().enumerate() {
                    shape.read(item, &path.index(index), found);
                }
            }
            (Self::Struct(shapes), Value::Object(fields)) => fields.retain(|key, field| {
                let Some((_, shape)) = shapes.iter().find(|(name, _)| name == key) else {
                    found.push(Violation::unknown_field(path, key, shapes.iter().map(|it| it.0)));
                    return false;
                };
                shape.read(field, &path.field(key), found);
                !shape.omits(field)
            }),
            _ => {
                found.push(Violation::wrong_type(path, self.description(), value));
                *value = self.zero();
            }
        }
    }

    fn zero(self) -> Value {
        match self {
            Self::KeptText => "".into(),
            Self::Struct(_) => Value::Object(Default::default()),
            _ => Value::Null,
        }
    }

    fn omits(self, value: &Value) -> bool {
        match (self, value) {
            (_, Value::Null) => true,
            (Self::Text, _) => value == "",
            (Self::Integer, _) => value == 0,
            (Self::Time, _) => value == "0001-01-01T00:00:00Z",
            (Self::TextMap, Value::Object(entries)) => entries.is_empty(),
            (Self::List(_), Value::Array(items)) => items.is_empty(),
            _ => false,
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Text | Self::KeptText => "a string",
            Self::Integer | Self::KeptInteger => "an integer",
            Self::Flag => "a boolean",
            Self::Time => "an RFC 3339 time",
            Self::List(_) => "a list",
            Self::TextMap | Self::Struct(_) | Self::Anything => "an object",
        }
    }
}
