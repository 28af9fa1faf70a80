use serde_json::value::RawValue;

use crate::walk::Object;

/// JSON that is the same value when read as YAML, which is how the server reads the body of an apply.
pub(super) fn apply_body(patch: &dyn Object) -> kube::Result<Box<RawValue>> {
    let json = serde_json::to_string(patch).map_err(kube::Error::SerdeError)?;
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            // YAML refuses most of these, and folds the rest as line breaks. They occur only in strings.
            '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => escaped.push(character),
        }
    }
    RawValue::from_string(escaped).map_err(kube::Error::SerdeError)
}
