//! What kubectl makes of a scalar. Its parser follows YAML 1.1, and ours YAML 1.2.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use serde_json::Value;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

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
    Scalar::of_plain(text)?.into_json()
}

pub(crate) enum Scalar {
    Null,
    Boolean(bool),
    /// It fits an `i64` or a `u64`.
    Integer(i128),
    Float(f64),
    Text(String),
}

impl Scalar {
    /// What an unquoted text is, unless it is a string.
    pub fn of_plain(text: &str) -> Option<Self> {
        Some(match text {
            "" | "~" | "null" | "Null" | "NULL" => Self::Null,
            "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Self::Boolean(true),
            "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
                Self::Boolean(false)
            }
            _ if !matches!(text.as_bytes()[0], b'0'..=b'9' | b'+' | b'-' | b'.') => return None,
            ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Self::Float(f64::INFINITY),
            "-.inf" | "-.Inf" | "-.INF" => Self::Float(f64::NEG_INFINITY),
            ".nan" | ".NaN" | ".NAN" => Self::Float(f64::NAN),
            _ if text.starts_with('.') && !has_underscores_between_digits_only(text) => return None,
            _ => {
                let digits = text.replace('_', "");
                let float = || digits.parse().ok().filter(|float: &f64| float.is_finite());
                return integer(&digits).map(Self::Integer).or_else(|| float().map(Self::Float));
            }
        })
    }

    /// What a text is under one of the tags that `respell` writes.
    pub fn of_tagged(tag: &str, text: String) -> Result<Self, String> {
        match (tag, Self::of_plain(&text)) {
            ("str" | "merge", _) => Ok(Self::Text(text)),
            ("binary", _) => match BASE64.decode(text.replace(['\r', '\n'], "")) {
                Ok(bytes) => Ok(Self::Text(with_each_stray_byte_replaced(&bytes))),
                Err(_) => Err("a `!!binary` value is not base64".to_owned()),
            },
            ("float", Some(Self::Integer(integer))) => Ok(Self::Float(integer as f64)),
            ("null", Some(scalar @ Self::Null))
            | ("bool", Some(scalar @ Self::Boolean(_)))
            | ("int", Some(scalar @ Self::Integer(_)))
            | ("float", Some(scalar @ Self::Float(_))) => Ok(scalar),
            // The text may be a secret.
            _ => Err(format!("the value does not fit its tag, `!!{tag}`")),
        }
    }

    /// JSON has no infinities.
    pub fn into_json(self) -> Option<Value> {
        match self {
            Self::Null => Some(Value::Null),
            Self::Boolean(boolean) => Some(boolean.into()),
            Self::Integer(integer) => Some(u64::try_from(integer).map_or((integer as i64).into(), Value::from)),
            Self::Float(float) => number(float),
            Self::Text(text) => Some(text.into()),
        }
    }
}

fn has_underscores_between_digits_only(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text.match_indices('_').all(|(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit))
}

/// As Go writes JSON. Rust's own conversion gives one replacement for several bytes.
fn with_each_stray_byte_replaced(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"\u{fffd}".repeat(chunk.invalid().len())).collect()
}

/// Go's `ParseInt(text, 0, 64)`, then `ParseUint`, which takes no sign.
fn integer(text: &str) -> Option<i128> {
    // kubectl's parser tries binary once more on its own, with the sign after the prefix.
    if let Some(signed) = text.strip_prefix("0b").filter(|digits| digits.starts_with(['+', '-'])) {
        return i64::from_str_radix(signed, 2).ok().map(i128::from);
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let magnitude = i128::from(u64::try_from(magnitude(unsigned)?).ok()?);
    let integer = if text.starts_with('-') { -magnitude } else { magnitude };
    (unsigned == text || i64::try_from(integer).is_ok()).then_some(integer)
}

pub(crate) fn magnitude(unsigned: &str) -> Option<u128> {
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') { None } else { u128::from_str_radix(digits, radix).ok() }
}

/// A float as kubectl sends it: Go writes a whole one in its shortest digits, without a fraction.
pub(crate) fn number(float: f64) -> Option<Value> {
    if float.fract() == 0.0
        && let Ok(integer) = float.to_string().parse::<i64>()
    {
        return Some(integer.into());
    }
    serde_json::Number::from_f64(float).map(Value::Number)
}

/// Where in `source` the parser found `scalar`, which it borrowed from there.
pub(crate) fn offset_in(source: &str, scalar: &str) -> Option<usize> {
    let offset = scalar.as_ptr().addr().checked_sub(source.as_ptr().addr())?;
    (offset + scalar.len() <= source.len()).then_some(offset)
}

/// Whether a borrowed scalar had no quotes, which serde doesn't pass on.
pub(crate) fn is_plain(source: &str, scalar: &str) -> bool {
    offset_in(source, scalar).is_some_and(|start| !source[start + scalar.len()..].starts_with(['"', '\'']))
}
