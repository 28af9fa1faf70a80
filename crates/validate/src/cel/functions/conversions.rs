//! The functions that are named after a type, and the parts of times.

use chrono::{Datelike, TimeDelta};

use super::cost::{Cost, Estimate, SCAN, UNIT, scan_at_most};
use super::{A, Function, Run};
use crate::cel::estimate::{BYTES_PER_CHARACTER, Size};
use crate::cel::types::{self, BOOL, BYTES, DOUBLE, DURATION, DYN, INT, Kind, STRING, TIMESTAMP, Type, UINT};
use crate::cel::value::{Text, Value};
use crate::cel::{Failure, Meter, Outcome, library, operators, text};
use crate::go::{self, regex::go_regex};
use crate::violation::quote;

pub(super) fn all() -> Vec<Function> {
    let stringable =
        [STRING, BOOL, INT, UINT, DOUBLE, DURATION, TIMESTAMP, Type::plain(Kind::Ip), Type::plain(Kind::Cidr)];
    let conversions = [
        conversion("bool", BOOL, [BOOL, STRING], boolean),
        conversion("int", INT, [INT, UINT, DOUBLE, STRING, DURATION, TIMESTAMP], int),
        conversion("uint", UINT, [UINT, INT, DOUBLE, STRING], uint),
        conversion("double", DOUBLE, [DOUBLE, INT, UINT, STRING], double),
        conversion("string", STRING, stringable, string).global([BYTES], STRING).which_costs(DECODING),
        conversion("bytes", BYTES, [BYTES, STRING], |values, meter| library::call("bytes", values, meter))
            .which_costs(ENCODING),
        conversion("duration", DURATION, [DURATION, INT, STRING], duration),
        conversion("timestamp", TIMESTAMP, [TIMESTAMP, INT, STRING], timestamp),
        conversion("type", types::type_of_type(A), [A], |values, _| Ok(Value::Type(values[0].type_name()))),
        conversion("dyn", DYN, [A], |values, _| Ok(values[0].clone())).costing(Cost::new(UNIT.price, |operands| {
            Estimate { cost: 1.into(), size: Some(operands[0].size.clone()), entries: operands[0].entries.clone() }
        })),
    ];
    let of_dates = ["getFullYear", "getMonth", "getDayOfYear", "getDayOfMonth", "getDate", "getDayOfWeek"];
    let of_both = ["getHours", "getMinutes", "getSeconds", "getMilliseconds"];
    let of_both = of_both.map(|name| time_part(name).member([DURATION], INT));
    conversions.into_iter().chain(of_dates.map(time_part)).chain(of_both).collect()
}

fn conversion<const N: usize>(
    name: &'static str,
    to: Type<'static>,
    from: [Type<'static>; N],
    run: impl Run,
) -> Function {
    let function = Function { is_conversion: true, ..Function::new(name, run) };
    function.for_each(from, |it, from| it.global([from], to.clone()))
}

const ENCODING: Cost = Cost::new(SCAN.price, |operands| {
    let size = Size { min: operands[0].size.min, max: operands[0].max() * BYTES_PER_CHARACTER };
    Estimate::sized(scan_at_most(operands[0].max()), size)
});

const DECODING: Cost = Cost::new(SCAN.price, |operands| {
    let size = Size { min: operands[0].size.min / BYTES_PER_CHARACTER, max: operands[0].max() };
    Estimate::sized(scan_at_most(operands[0].max()), size)
});

fn time_part(name: &'static str) -> Function {
    let part = Function::new(name, move |values, meter| match values {
        // The server's own zone, which its container leaves at UTC.
        [time, Value::String(zone)] if **zone == *"Local" => library::call(name, std::slice::from_ref(time), meter),
        [Value::Timestamp(time), Value::String(zone)] if zone.contains(':') => {
            let local = offset(zone).and_then(|offset| time.checked_add_signed(offset));
            library::call(name, &[Value::Timestamp(local.ok_or_else(|| unreadable(zone, "time zone"))?)], meter)
        }
        _ => library::call(name, values, meter),
    });
    part.member([TIMESTAMP], INT).member([TIMESTAMP, STRING], INT)
}

/// The server puts no bounds on either number.
fn offset(zone: &str) -> Option<TimeDelta> {
    let (hours, minutes) = zone.split_once(':')?;
    let sign = if hours.starts_with('-') { -1 } else { 1 };
    let [hours, minutes] = [hours, minutes].map(|number| number.parse::<i32>().map(i64::from).ok());
    TimeDelta::try_minutes(hours? * 60 + sign * minutes?)
}

pub(super) fn unreadable(text: &str, what: &str) -> Failure {
    Failure::error(format!("{} is no {what}", quote(text)))
}

fn boolean<'a>(values: &[Value<'a>], _: &mut Meter) -> Outcome<Value<'a>> {
    Ok(Value::Bool(match &values[0] {
        Value::String(text) if matches!(&**text, "1" | "t" | "T" | "true" | "True" | "TRUE") => true,
        Value::String(text) if matches!(&**text, "0" | "f" | "F" | "false" | "False" | "FALSE") => false,
        Value::String(text) => return Err(unreadable(text, "bool")),
        other => other.bool()?,
    }))
}

fn int<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    match &values[0] {
        Value::Duration(duration) => duration.num_nanoseconds().map(Value::Int).ok_or_else(operators::overflow),
        _ => library::call("int", values, meter),
    }
}

fn uint<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    match &values[0] {
        Value::String(text) if text.starts_with('+') => Err(unreadable(text, "uint")),
        _ => library::call("uint", values, meter),
    }
}

fn double<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    match &values[0] {
        Value::String(text) => parse_double(text).map(Value::Double).ok_or_else(|| unreadable(text, "double")),
        _ => library::call("double", values, meter),
    }
}

/// As Go reads it: with underscores between digits, in hexadecimal too, and never overflowing.
fn parse_double(text: &str) -> Option<f64> {
    if go_regex!("^(?i:[+-]?inf(inity)?|nan)$").is_match(text) {
        return text.parse().ok();
    }
    let decimal = go_regex!(r"^[+-]?(\d+(_\d+)*)?(\.(\d+(_\d+)*)?)?([eE][+-]?\d+(_\d+)*)?$");
    let hexadecimal = go_regex!(r"^(?i)[+-]?0x((?:_?[\da-f])*)(?:\.([\da-f](?:_?[\da-f])*)?)?p([+-]?\d+(?:_\d+)*)$");
    let number = match hexadecimal.captures(text) {
        Some(parts) => {
            let [whole, fraction, power] =
                [1, 2, 3].map(|it| parts.get(it).map_or("", |it| it.as_str()).replace('_', ""));
            let size =
                from_hexadecimal(&(whole + &fraction), power.parse::<f64>().ok()? - 4.0 * fraction.len() as f64)?;
            if text.starts_with('-') { -size } else { size }
        }
        None => decimal.find(text)?.as_str().replace('_', "").parse().ok()?,
    };
    number.is_finite().then_some(number)
}

/// `digits` times two to the `power`.
fn from_hexadecimal(digits: &str, power: f64) -> Option<f64> {
    let significant = &digits[digits.find(|c| c != '0').unwrap_or(digits.len().checked_sub(1)?)..];
    let (leading, rest) = significant.split_at(significant.len().min(32));
    let number = u128::from_str_radix(leading, 16).ok()? as f64;
    // In two steps, since the whole factor can be out of range where the result is not.
    let power = (power + 4.0 * rest.len() as f64).clamp(-2_000.0, 2_000.0) as i32;
    Some(number * 2f64.powi(power / 2) * 2f64.powi(power - power / 2))
}

fn string<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    match text::plain(&values[0]) {
        Some(text) => Ok(Value::String(Text::Shared(text.into()))),
        None if matches!(values[0], Value::Bytes(_)) => Err(Failure::error("the bytes are not UTF-8")),
        None => library::call("string", values, meter),
    }
}

fn duration<'a>(values: &[Value<'a>], _: &mut Meter) -> Outcome<Value<'a>> {
    if let Value::Duration(_) = values[0] {
        return Ok(values[0].clone());
    }
    let text = values[0].text()?;
    let nanoseconds = go::time::parse_duration(text).ok_or_else(|| unreadable(text, "duration"))?;
    Ok(Value::Duration(TimeDelta::nanoseconds(nanoseconds)))
}

fn timestamp<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    match &values[0] {
        Value::Timestamp(_) => Ok(values[0].clone()),
        Value::String(text) => {
            let time = go::time::parse_rfc3339(text).filter(|time| (1..=9999).contains(&time.to_utc().year()));
            time.map(Value::Timestamp).ok_or_else(|| unreadable(text, "timestamp"))
        }
        _ => library::call("timestamp", values, meter),
    }
}
