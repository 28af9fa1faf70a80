//! The fields that the scale subresource reads.

use crds_schema::Scale;
use serde_json::Value;

use crate::path::{Path, Step};
use crate::violation::{Reason, Violation};

#[derive(Default)]
pub(crate) struct ScaleFields {
    replicas: Vec<String>,
    selector: Option<String>,
}

impl ScaleFields {
    pub fn new(scale: Scale) -> Self {
        let replicas = [scale.spec_replicas, scale.status_replicas].into_iter().filter(|path| !path.is_empty());
        Self { replicas: replicas.map(str::to_owned).collect(), selector: scale.label_selector.map(str::to_owned) }
    }

    pub fn check(&self, object: &Value, found: &mut Vec<Violation>) {
        let is_count = |value: &Value| value.as_u64().is_some_and(|n| i32::try_from(n).is_ok());
        for path in &self.replicas {
            found.extend(check(object, path, is_count, "an integer from 0 to 2147483647"));
        }
        if let Some(path) = &self.selector {
            found.extend(check(object, path, Value::is_string, "a string"));
        }
    }
}

fn check(object: &Value, path: &str, fits: fn(&Value) -> bool, what: &str) -> Option<Violation> {
    let keys = path.trim_start_matches('.').split('.');
    let mut value = Some(object);
    for key in keys.clone() {
        value = match value {
            Some(Value::Object(fields)) => Some(fields.get(key)?),
            Some(Value::Null) => return None,
            _ => None,
        };
    }
    (!value.is_some_and(fits)).then(|| Violation {
        // The server keeps the leading dot.
        field: path.to_owned(),
        path: keys.map(|key| Step::Key(key.to_owned())).collect(),
        ..Violation::new(&Path::Root, Reason::Invalid, format!("must be {what}, for the scale subresource"))
    })
}
