//! Keeps the values of Secrets out of messages, which end up in logs.

use std::collections::HashSet;

use serde_json::Value;

use crate::path::Step;
use crate::violation::{Reason, Violation};

/// A message that shows the value at fault does so after these words, at its end.
const BEFORE_VALUE: &str = ", but is ";

pub(crate) fn withhold(object: &Value, found: &mut [Violation]) {
    if found.is_empty() {
        return;
    }
    let secrets: HashSet<_> = crds_schema::secret_values(object).into_iter().map(|(path, _)| path).collect();
    for Violation { path, reason, message, .. } in found {
        let is_secret = (1..=path.len()).any(|length| secrets.contains(&path[..length]));
        let Some((demand, _)) = message.split_once(BEFORE_VALUE).filter(|_| is_secret) else { continue };
        let value = path.iter().fold(object, |value, step| match step {
            Step::Key(key) => &value[key],
            Step::Index(index) => &value[index],
        });
        *message = match (*reason, value) {
            (_, Value::Array(_) | Value::Object(_)) => continue,
            (Reason::TypeInvalid, Value::Number(_)) => format!("{demand}{BEFORE_VALUE}a number"),
            (Reason::TypeInvalid, Value::Bool(_)) => format!("{demand}{BEFORE_VALUE}a boolean"),
            _ => demand.to_owned(),
        };
    }
}
