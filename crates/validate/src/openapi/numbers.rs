//! Numbers as the server reads them: an `int64` if written as one, else a `float64`.

use std::cmp::Ordering;

use crds_schema::{Bound, Bounds, Schema, Type};
use serde_json::{Number, Value};

use crate::path::Path;
use crate::release::{Change, Release};
use crate::schema::Node;
use crate::violation::{Reason, Violation};

/// The numbers that a type and its format can hold. The server drops other formats, such as `uint32`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberRange {
    Int32,
    Int64,
    Float,
}

impl NumberRange {
    pub fn of(schema: &Schema) -> Option<Self> {
        match (schema.ty, schema.format) {
            (Type::Integer, "int32") => Some(Self::Int32),
            (Type::Integer, _) => Some(Self::Int64),
            (Type::Number, "float") => Some(Self::Float),
            _ => None,
        }
    }

    /// The server prints the float in its fewest digits and reads it back, which loses the least `int64` too.
    fn holds(self, float: f64) -> bool {
        match self {
            Self::Int32 => f64::from(float as i32) == float,
            Self::Int64 => float as i64 as f64 == float && float.abs() < i64::MAX as f64,
            Self::Float => (float as f32).is_finite(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Int32 => "an int32",
            Self::Int64 => "an int64",
            Self::Float => "a float",
        }
    }
}

fn limits(bounds: &Bounds) -> impl Iterator<Item = (&'static str, f64)> {
    let [minimum, maximum] = [bounds.minimum, bounds.maximum].map(|bound| bound.map(|it| it.limit));
    let all = [("minimum", minimum), ("maximum", maximum), ("multipleOf", bounds.multiple_of)];
    all.into_iter().filter_map(|(keyword, limit)| Some((keyword, limit?)))
}

/// The keywords that refuse every number because their own values are outside its range, each with a message.
pub(crate) fn unsatisfiable_bounds(
    range: NumberRange,
    bounds: &Bounds,
    release: &Release,
) -> impl Iterator<Item = (&'static str, String)> {
    let fails_every_integer = move |keyword, limit: f64| match keyword {
        _ if range == NumberRange::Float => false,
        "maximum" => to_int64(limit) == i64::MIN,
        "multipleOf" => limit < 1.0,
        _ => false,
    };
    limits(bounds)
        .filter(move |&(_, limit)| !range.holds(limit))
        .filter(move |&(keyword, limit)| fails_every_integer(keyword, limit) || release.has(Change::NumberRanges))
        .map(move |(keyword, limit)| {
            (keyword, format!("refuses every value, since {limit} does not fit {}", range.name()))
        })
}

pub(super) fn check(number: &Number, node: &Node, release: &Release, path: &Path, found: &mut Vec<Violation>) {
    let bounds = &node.bounds;
    if let Some(range) = node.number_range {
        let unfit = limits(bounds).find(|(_, limit)| !range.holds(*limit));
        if let Some((keyword, limit)) = unfit.filter(|_| release.has(Change::NumberRanges)) {
            let message =
                format!("no value is allowed, since the CRD's {keyword} of {limit} does not fit {}", range.name());
            found.push(Violation::new(path, Reason::Invalid, message));
        }
        let fits = (range == NumberRange::Int64 && number.is_i64()) || range.holds(float(number));
        // Where the type is wrong, that has been said.
        if !fits && (range == NumberRange::Float || is_integer(number)) && release.has(Change::NumberRanges) {
            found.push(Violation::new(path, Reason::Invalid, format!("must fit {}, but is {number}", range.name())));
        }
    }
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
