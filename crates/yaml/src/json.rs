//! JSON values one after another, as `jq` prints them. JSON is not quite a subset of YAML.

use serde_json::Value;

use crate::scalar::number;
use crate::{MAX_VALUES, Scalars};

/// Whether it is worth trying as JSON. Past the limit on values it is not: the YAML reader refuses it.
pub(crate) fn may_be_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && (text.len() / 2 < MAX_VALUES || count_values(text) <= MAX_VALUES)
}

fn count_values(text: &str) -> usize {
    let (mut values, mut in_string, mut is_escaped) = (1, false, false);
    for byte in text.bytes() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            b'[' | b'{' | b',' if !in_string => values += 1,
            _ => {}
        }
    }
    values
}

/// Each value with its text, unless any of it is not JSON.
pub(crate) fn values(text: &str, scalars: Scalars) -> Option<Vec<(Value, &str)>> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let (mut values, mut start) = (Vec::new(), 0);
    while let Some(value) = stream.next() {
        let mut value = value.ok().filter(|_| values.len() < MAX_VALUES)?;
        if scalars == Scalars::Kubectl {
            respell_numbers(&mut value);
        }
        values.push((value, &text[start..stream.byte_offset()]));
        start = stream.byte_offset();
    }
    Some(values)
}

/// A number is an integer of 64 bits or a float, whichever features serde_json has.
fn respell_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(respell_numbers),
        Value::Object(entries) => entries.values_mut().for_each(respell_numbers),
        Value::Number(written) if !written.is_i64() && !written.is_u64() => {
            if let Some(sent) = written.as_f64().and_then(number) {
                *value = sent;
            }
        }
        _ => {}
    }
}
