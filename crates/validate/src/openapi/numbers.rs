//! Numbers as the server reads them: an `int64` if written as one, else a `float64`.

use std::cmp::Ordering;

use crds_schema::{Bound, Bounds};
use serde_json::{Number, Value};

use crate::path::Path;
use crate::violation::{Reason, Violation};

pub(super) fn check(number: &Number, bounds: &Bounds, path: &Path, found: &mut Vec<Violation>) {
    let mut report = |relation: &str, limit: f64| {
        let message = format!("must be {relation} {limit}, but is {number}");
        found.push(Violation::new(path, Reason::Invalid, message));
    };
    if let Some(min) = bounds.minimum.filter(|min| is_beyond(number, *min, Ordering::Less)) {
        report(if min.exclusive { "more than" } else { "at least" }, min.limit);
    }
    if let Some(max) = bounds.maximum.filter(|max| is_beyond(number, *max, Ordering::Greater)) {
        report(if max.exclusive { "less than" } else { "at most" }, max.limit);
    }
    if let Some(factor) = bounds.multiple_of.filter(|factor| !is_multiple(number, *factor)) {
        report("a multiple of", factor);
    }
}

fn is_beyond(number: &Number, bound: Bound, outside: Ordering) -> bool {
    let order = match number.as_i64() {
        Some(integer) => Some(integer.cmp(&to_int64(bound.limit))),
        None => float(number).partial_cmp(&bound.limit),
    };
    order == Some(outside) || (bound.exclusive && order == Some(Ordering::Equal))
}

/// On x86-64, Go turns a float beyond the range into the least integer. So nothing is within a
/// `maximum` of 9223372036854775807, which the server reads as the float one above it.
fn to_int64(float: f64) -> i64 {
    if float < i64::MAX as f64 { float as i64 } else { i64::MIN }
}

/// For an integer the server cuts the factor's fraction off, so none is a multiple of 0.5.
fn is_multiple(number: &Number, factor: f64) -> bool {
    match number.as_i64() {
        Some(integer) => factor >= 1.0 && integer % factor as i64 == 0,
        None if factor < 1.0 => factor > 0.0 && is_nearly_whole(1.0 / factor * float(number)),
        None => is_nearly_whole(float(number) / factor),
    }
}

pub(super) fn is_integer(number: &Number) -> bool {
    number.is_i64() || is_nearly_whole(float(number))
}

/// The server's tolerance is relative, and reaches only upwards from a positive integer.
fn is_nearly_whole(float: f64) -> bool {
    const LARGEST_EXACT: f64 = ((1u64 << 53) - 1) as f64;
    let (whole, fraction) = (float.trunc(), float.fract());
    float.abs() <= LARGEST_EXACT && (fraction == 0.0 || (whole > 0.0 && fraction / (float + whole) < 1e-9))
}

pub(super) fn truncated(number: &Number) -> i64 {
    number.as_i64().unwrap_or(float(number) as i64)
}

/// Turns each `1.0` into `1`, as happens to an object that Go writes: to one that kubectl sends,
/// and to one that the server stores. It matters to rules, which cannot read `1.0` as an integer.
pub fn whole_floats_to_integers(value: &mut Value) {
    replace_numbers(value, |number| whole(number).map(Value::from));
}

/// Go has no integer for these.
pub(crate) fn huge_integers_to_floats(value: &mut Value) {
    replace_numbers(value, |number| (!number.is_i64()).then(|| float(number).into()));
}

fn replace_numbers(value: &mut Value, replacement: fn(&Number) -> Option<Value>) {
    match value {
        Value::Number(number) => {
            if let Some(replaced) = replacement(number) {
                *value = replaced;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| replace_numbers(item, replacement)),
        Value::Object(fields) => fields.values_mut().for_each(|field| replace_numbers(field, replacement)),
        _ => {}
    }
}

/// The integer that Go reads after it has written this number.
pub(crate) fn whole(number: &Number) -> Option<i64> {
    let float = float(number);
    let is_whole = float.fract() == 0.0 && float.abs() < i64::MAX as f64;
    number.as_i64().or(is_whole.then_some(float as i64))
}

fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::NAN)
}
