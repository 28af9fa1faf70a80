//! Whether the server holds a value as it was sent.

use serde_json::Value;

/// What may differ between the two.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    /// A built-in kind stores no zero values.
    pub is_built_in: bool,
    /// Whether this very body is known to be the one that was applied last. If so, the fields that only the stored value has
    /// are defaults. If not, they may be left over from an earlier body.
    pub is_last_applied: bool,
}

impl Leeway {
    pub fn is_stored_as(self, sent: &Value, live: &Value) -> bool {
        match (sent, live) {
            (Value::Object(fields), Value::Object(stored)) => {
                let is_default = |(key, value): (&String, &Value)| {
                    self.is_last_applied || fields.contains_key(key) || (self.is_built_in && value.is_null())
                };
                fields.iter().all(|(key, field)| self.is_stored_as(field, &live[key])) && stored.iter().all(is_default)
            }
            (Value::Array(items), Value::Array(stored)) => {
                items.len() == stored.len() && items.iter().zip(stored).all(|(item, it)| self.is_stored_as(item, it))
            }
            (_, Value::Null) => sent.is_null() || (self.is_built_in && is_zero(sent)),
            (Value::Number(one), Value::Number(other)) if one.is_f64() || other.is_f64() => {
                one.as_f64() == other.as_f64()
            }
            _ if sent == live => true,
            _ => {
                self.is_built_in && self.is_last_applied && quantity(sent).is_some_and(|it| Some(it) == quantity(live))
            }
        }
    }
}

pub(super) fn is_zero(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_zero),
        _ => value.is_null() || value == "" || value == false || value.as_f64() == Some(0.0),
    }
}

/// In billionths, which is as exact as the server keeps it.
fn quantity(value: &Value) -> Option<i128> {
    const SUFFIXES: [(&str, f64); 15] = [
        ("Ki", 1024.0),
        ("Mi", 1_048_576.0),
        ("Gi", 1_073_741_824.0),
        ("Ti", (1u64 << 40) as f64),
        ("Pi", (1u64 << 50) as f64),
        ("Ei", (1u64 << 60) as f64),
        ("n", 1e-9),
        ("u", 1e-6),
        ("m", 1e-3),
        ("k", 1e3),
        ("M", 1e6),
        ("G", 1e9),
        ("T", 1e12),
        ("P", 1e15),
        ("E", 1e18),
    ];
    let amount = value.as_f64().or_else(|| {
        let text = value.as_str()?;
        let scaled = SUFFIXES.iter().find_map(|&(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)));
        let (digits, scale) = scaled.unwrap_or((text, 1.0));
        digits.parse::<f64>().ok().filter(|it| it.is_finite()).map(|it| it * scale)
    })?;
    Some((amount * 1e9).round() as i128)
}
