//! The server reads the numbers in `fieldsV1` back as floats, so a key above 2^53 may be recorded rounded.

use std::collections::HashMap;

use serde_json::Value;

use super::ExtractError;

/// The one form of a key's value that is the same before and after that rounding.
pub(super) fn as_recorded(value: &Value) -> Value {
    value.as_f64().map_or_else(|| value.clone(), Value::from)
}

pub(super) fn is_beyond_floats(value: &Value) -> bool {
    value.as_f64().is_some_and(|float| float.abs() >= crate::walk::EXACT_INTEGERS)
}

/// Matches the items of one list with their records.
#[derive(Default)]
pub(super) struct Rounded {
    /// The keys of the items that were matched and have a number among them, by their recorded form.
    matched: HashMap<Vec<Value>, Vec<Value>>,
}

impl Rounded {
    /// Takes the record of the item with these keys, if it has one. Two items that round alike are an error.
    pub fn take<T>(
        &mut self,
        keys: &[Value],
        take: impl FnOnce(&[Value]) -> Option<T>,
    ) -> Result<Option<T>, ExtractError> {
        if !keys.iter().any(Value::is_number) {
            return Ok(take(keys));
        }
        let recorded: Vec<_> = keys.iter().map(as_recorded).collect();
        if self.matched.get(&recorded).is_some_and(|earlier| earlier != keys) {
            return Err(ExtractError::AmbiguousKey { path: Vec::new() });
        }
        let record = take(&recorded);
        if record.is_some() {
            self.matched.insert(recorded, keys.to_vec());
        }
        Ok(record)
    }
}
