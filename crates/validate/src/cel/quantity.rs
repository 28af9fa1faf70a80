//! Kubernetes' quantities, such as `500m` and `2Gi`.

use std::cmp::Ordering;

use super::{Failure, Outcome};
use crate::go::regex::go_regex;

/// The server rounds to billionths.
const FINEST_SCALE: i64 = -9;

/// `digits` times ten to the `scale`, held as the server holds it, because that shows: `1000m` is
/// no integer, and `700m` as a double is not `0.7`.
#[derive(Clone, Copy)]
pub(super) struct Quantity {
    digits: i128,
    scale: i64,
    /// Whether the server has the digits in 64 bits, and not in a number of any size.
    pub is_small: bool,
    /// The server fails on `==` with the result of `add` or `sub` on its right.
    pub is_sum: bool,
}

fn too_large() -> Failure {
    Failure::unsupported("a quantity of more than 29 digits")
}

pub(crate) fn is_quantity(text: &str) -> bool {
    parse(text).is_some()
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
    let is_small = match bits {
        0 => digit_count <= 18 && scale >= FINEST_SCALE,
        _ => fraction.is_empty() && digit_count + bits * 3 / 10 <= 14,
    };
    // Only the server's path for short quantities reads a missing number as zero.
    if !is_small && parts[1].is_empty() && fraction.is_empty() {
        return None;
    }
    let digits = format!("0{whole}{fraction}").parse::<i128>().ok().and_then(|it| it.checked_mul(1 << bits));
    let written = digits.map(|digits| Quantity { digits, scale, is_small, is_sum: false });
    let size = if is_small { written } else { written.and_then(|it| it.rounded(bits > 0)) };
    Some(size.map(|it| if text.starts_with('-') { it.negated() } else { it }).ok_or_else(too_large))
}

impl From<i64> for Quantity {
    fn from(number: i64) -> Self {
        Self { digits: number.into(), scale: 0, is_small: true, is_sum: false }
    }
}

impl Quantity {
    /// The digits at a scale that is no coarser.
    fn digits_at(self, scale: i64) -> Option<i128> {
        if self.digits == 0 { Some(0) } else { self.digits.checked_mul(power_of_ten(self.scale - scale)?) }
    }

    /// Up, to billionths. The server caps binary quantities, and only those.
    fn rounded(self, is_binary: bool) -> Option<Self> {
        let cap = Self { is_small: false, ..i64::MAX.into() };
        let digits = match power_of_ten(FINEST_SCALE - self.scale) {
            _ if is_binary && self.compare(&cap).is_gt() => return Some(cap),
            _ if self.digits == 0 || self.scale >= FINEST_SCALE => self.digits_at(FINEST_SCALE)?,
            Some(divisor) => (self.digits - 1) / divisor + 1,
            None => 1,
        };
        Some(Self { digits, scale: FINEST_SCALE, ..self })
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let scale = self.scale.min(other.scale);
        match (self.digits_at(scale), other.digits_at(scale)) {
            (Some(own), Some(other)) => own.cmp(&other),
            (None, _) => self.digits.cmp(&0),
            (_, None) => 0.cmp(&other.digits),
        }
    }

    pub fn negated(self) -> Self {
        Self { digits: self.digits.saturating_neg(), ..self }
    }

    pub fn add(self, other: Self) -> Outcome<Self> {
        let both_are_small = self.is_small && other.is_small;
        if both_are_small && (self.digits == 0 || other.digits == 0) {
            return Ok(Self { is_sum: true, ..if other.digits == 0 { self } else { other } });
        }
        let scale = self.scale.min(other.scale);
        let (own, other) = self.digits_at(scale).zip(other.digits_at(scale)).ok_or_else(too_large)?;
        let digits = own.checked_add(other).ok_or_else(too_large)?;
        let is_small = both_are_small && [own, other, digits].into_iter().all(|it| i64::try_from(it).is_ok());
        Ok(Self { digits, scale, is_small, is_sum: true })
    }

    pub fn as_integer(self) -> Option<i64> {
        self.digits_at(0).filter(|_| self.is_small && self.scale >= 0)?.try_into().ok()
    }

    pub fn as_float(self) -> f64 {
        // Go's powers of ten are products and quotients of two exact literals.
        let literal = |power: i64| format!("1e{power}").parse().unwrap_or(f64::NAN);
        let (coarse, fine) = (literal(self.scale / 32 * 32), literal(self.scale.abs() % 32));
        self.digits as f64 * if self.scale < 0 { coarse / fine } else { coarse * fine }
    }
}

/// `None` if it is negative or too large.
fn power_of_ten(power: i64) -> Option<i128> {
    10i128.checked_pow(power.try_into().ok()?)
}
