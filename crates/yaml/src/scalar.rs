//! What kubectl makes of an unquoted scalar. Its parser follows YAML 1.1, and ours YAML 1.2.

use serde_json::Value;

/// How to read unquoted scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalars {
    /// As kubectl does: `on` is true and `0755` is 493, in keys too.
    Kubectl,
    /// Keys, and values that only YAML 1.1 converts, stay text. This is for a reader that knows
    /// which type belongs where, and calls [`resolve_plain`] there.
    AsWritten,
}

/// The null, boolean or number that kubectl reads for this unquoted text, or `None` for a string.
pub fn resolve_plain(text: &str) -> Option<Value> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Some(true.into()),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Some(false.into()),
        _ => match text.as_bytes()[0] {
            b'0'..=b'9' | b'+' | b'-' => {
                let digits = text.replace('_', "");
                integer(&digits).or_else(|| float(&digits))
            }
            b'.' => float(text),
            _ => None,
        },
    }
}

/// Go's `ParseInt(text, 0, 64)`, then `ParseUint`.
fn integer(text: &str) -> Option<Value> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    if text.starts_with('-') { 0i64.checked_sub_unsigned(magnitude).map(Value::from) } else { Some(magnitude.into()) }
}

fn float(text: &str) -> Option<Value> {
    number(text.parse().ok()?)
}

/// A float as kubectl sends it: Go writes a whole one without a fraction. JSON has no infinities.
pub(crate) fn number(float: f64) -> Option<Value> {
    if float.fract() == 0.0 && float.abs() < i64::MAX as f64 {
        return Some((float as i64).into());
    }
    serde_json::Number::from_f64(float).map(Value::Number)
}

/// Where in `source` the parser found `scalar`, which it borrowed from there.
pub(crate) fn offset_in(source: &str, scalar: &str) -> Option<usize> {
    let offset = scalar.as_ptr().addr().checked_sub(source.as_ptr().addr())?;
    (offset + scalar.len() <= source.len()).then_some(offset)
}

/// Whether a borrowed scalar had neither quotes nor a string tag, which serde doesn't pass on.
pub(crate) fn is_plain(source: &str, scalar: &str) -> bool {
    offset_in(source, scalar).is_some_and(|start| {
        !source[start + scalar.len()..].starts_with(['"', '\'']) && !source[..start].trim_end().ends_with("!!str")
    })
}
