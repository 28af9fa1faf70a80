//! Kubernetes' quantities, such as `500m` and `2Gi`.

use std::cmp::Ordering;

use super::{Failure, Outcome};
use crate::go::regex::go_regex;

const BILLION: i128 = 1_000_000_000;

#[derive(Clone, Copy)]
pub(super) struct Quantity {
    billionths: i128,
    /// The server calls a quantity an integer by how it holds it: `1000m` is none.
    is_held_as_integer: bool,
}

fn too_large() -> Failure {
    Failure::Unsupported("a quantity of more than 29 digits".into())
}

/// `None` if the text is no quantity.
pub(super) fn parse(text: &str) -> Option<Outcome<Quantity>> {
    let shape = go_regex!(r"^[+-]?(\d*)(?:\.(\d*))?(?:([numkMGTPE])|([KMGTPE])i|[eE]([+-]?\d+))?$");
    let parts = shape.captures(text).filter(|_| !text.is_empty())?;
    let (whole, fraction) = (parts[1].trim_start_matches('0'), parts.get(2).map_or("", |it| it.as_str()));
    let power = |index, symbols: &str| symbols.find(parts.get(index)?.as_str()).map(|it| it as i64);
    let bits = power(4, " KMGTPE").map_or(0, |power| power * 10);
    let exponent = match parts.get(5) {
        Some(written) => i64::from(written.as_str().parse::<i64>().ok()? as i32),
        None => power(3, "num kMGTPE").map_or(0, |power| power * 3 - 9),
    };

    let scale = exponent - fraction.len() as i64;
    let digit_count = (whole.len().max(1) + fraction.len()) as i64;
    let is_short = match bits {
        0 => digit_count <= 18 && scale >= -9,
        _ => fraction.is_empty() && digit_count + bits * 3 / 10 <= 14,
    };
    // Only the server's path for short quantities reads a missing number as zero.
    if !is_short && parts[1].is_empty() && fraction.is_empty() {
        return None;
    }
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let billionths = billionths(&format!("0{whole}{fraction}"), bits, scale + 9);
    Some(
        billionths
            .ok_or_else(too_large)
            .map(|billionths| Quantity { billionths: sign * billionths, is_held_as_integer: is_short && scale >= 0 }),
    )
}

/// `digits` times two to the `bits` times ten to the `exponent`, rounded up.
fn billionths(digits: &str, bits: i64, exponent: i64) -> Option<i128> {
    let number = digits.parse::<i128>().ok()?.checked_mul(1 << bits)?;
    let factor = u32::try_from(exponent.abs()).ok().and_then(|power| 10i128.checked_pow(power));
    let scaled = match factor {
        _ if number == 0 => Some(0),
        Some(factor) if exponent < 0 => Some((number - 1) / factor + 1),
        None if exponent < 0 => Some(1),
        factor => factor.and_then(|factor| number.checked_mul(factor)),
    };
    // The server caps binary quantities, and only those.
    let cap = i128::from(i64::MAX) * BILLION;
    if bits > 0 { Some(scaled.unwrap_or(cap).min(cap)) } else { scaled }
}

impl From<i64> for Quantity {
    fn from(number: i64) -> Self {
        Self { billionths: i128::from(number) * BILLION, is_held_as_integer: true }
    }
}

impl Quantity {
    pub fn compare(&self, other: &Self) -> Ordering {
        self.billionths.cmp(&other.billionths)
    }

    pub fn negated(self) -> Self {
        Self { billionths: self.billionths.saturating_neg(), ..self }
    }

    pub fn add(self, other: Self) -> Outcome<Self> {
        Ok(Self {
            billionths: self.billionths.checked_add(other.billionths).ok_or_else(too_large)?,
            is_held_as_integer: self.is_held_as_integer && other.is_held_as_integer,
        })
    }

    pub fn as_integer(self) -> Option<i64> {
        (self.billionths / BILLION).try_into().ok().filter(|_| self.is_held_as_integer)
    }

    pub fn as_float(self) -> f64 {
        (self.billionths / BILLION) as f64 + (self.billionths % BILLION) as f64 / 1e9
    }
}
