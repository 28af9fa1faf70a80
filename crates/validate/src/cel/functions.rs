//! Finds a function by its name, and holds those on strings, patterns, optionals and types.

use cel::common::ast::operators::NEGATE;
use chrono::{Datelike, TimeDelta};
use regex::Regex;

use super::expr::Call;
use super::meter::traversal;
use super::value::Value;
use super::{Failure, Meter, Outcome, kubernetes, library, lists, text};
use crate::go;
use crate::violation::quote;

/// Those that the `cel` crate doesn't declare.
const NAMES: &[&str] = &[NEGATE, "matches", "find", "findAll", "optional.unwrap", "unwrapOpt"];

pub(super) fn exists(name: &str) -> bool {
    NAMES.contains(&name) || library::has(name) || lists::NAMES.contains(&name) || kubernetes::has(name)
}

pub(super) fn takes_pattern(name: &str) -> bool {
    matches!(name, "matches" | "find" | "findAll")
}

/// The server's price.
pub(super) fn cost(name: &str, arguments: &[Value]) -> usize {
    let size = |index: usize| arguments.get(index).map_or(0, Value::weight);
    match name {
        "size" => 1,
        "matches" | "find" | "findAll" => traversal(1 + size(0)).saturating_mul(size(1).div_ceil(4)),
        "contains" => traversal(size(0)).saturating_mul(traversal(size(1))),
        "startsWith" | "endsWith" | "lowerAscii" | "upperAscii" | "substring" | "trim" | "format" | "url" | "isIP"
        | "cidr" | "isCIDR" | "quantity" | "isQuantity" | "semver" | "isSemver" => traversal(size(0)),
        "replace" | "split" => traversal(2 * size(0)),
        "sets.contains" | "sets.intersects" => size(0).saturating_mul(size(1)).saturating_add(1),
        "sets.equivalent" => (2 * size(0)).saturating_mul(size(1)).saturating_add(1),
        _ => 1,
    }
}

pub(super) fn search<'a>(name: &str, regex: &Regex, arguments: &[Value]) -> Outcome<Value<'a>> {
    let find_all = |text: &str, limit: i64| {
        let found = regex.find_iter(text).take(usize::try_from(limit).unwrap_or(usize::MAX));
        Value::list(found.map(|found| Value::string(found.as_str())))
    };
    Ok(match (name, arguments) {
        ("matches", [Value::String(text), _]) => Value::Bool(regex.is_match(text)),
        ("find", [Value::String(text), _]) => Value::string(regex.find(text).map_or("", |it| it.as_str())),
        ("findAll", [Value::String(text), _]) => find_all(text, -1),
        ("findAll", [Value::String(text), _, Value::Int(limit)]) => find_all(text, *limit),
        _ => return Err(Failure::no_overload(name)),
    })
}

pub(super) fn call<'a>(call: &Call, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    let name = call.name.as_str();
    for argument in arguments {
        if let Value::String(text) = argument {
            meter.scan(text.len())?;
        }
    }
    if let Some(value) = standard(name, arguments, meter)? {
        return Ok(value);
    }
    if let Some(value) = lists::call(name, arguments, meter)? {
        return Ok(value);
    }
    if let Some(value) = kubernetes::call(name, arguments)? {
        return Ok(value);
    }
    meter.work(amplified_work(name, arguments))?;
    library::call(call, arguments, meter)
}

/// The functions that are frequent enough to run in place, that need a value of this crate's, or
/// that read text as only Go does.
fn standard<'a>(name: &str, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<Option<Value<'a>>> {
    use Value::{Bool, Int, String as Text};
    let unreadable = |text: &str| Failure::error(format!("{} is no {name}", quote(text)));
    let overflow = || Failure::error("integer overflow");
    Ok(Some(match (name, arguments) {
        ("size", [Text(text)]) => Int(text.chars().count() as i64),
        ("size", [value]) if let Some(length) = value.len() => Int(length as i64),
        ("contains", [Text(text), Text(part)]) => Bool(text.contains(&**part)),
        ("startsWith", [Text(text), Text(part)]) => Bool(text.starts_with(&**part)),
        ("endsWith", [Text(text), Text(part)]) => Bool(text.ends_with(&**part)),
        ("indexOf" | "lastIndexOf", [Text(text), Text(part), Int(from)]) if *from >= text.chars().count() as i64 => {
            Int(if part.is_empty() { *from } else { -1 })
        }
        ("string", [value]) if let Some(text) = text::plain(value) => Value::string(&text),
        ("format", [Text(template), Value::List(values)]) => Value::string(&text::format(template, values, meter)?),
        ("type", [value]) => Value::Type(value.type_name()),
        ("dyn", [value]) => value.clone(),
        (NEGATE, [Int(number)]) => Int(number.checked_neg().ok_or_else(overflow)?),
        (NEGATE, [Value::Double(number)]) => Value::Double(-number),
        (NEGATE, [Value::Duration(duration)]) => Value::Duration(-*duration),
        ("duration", [Text(text)]) => {
            let nanoseconds = go::time::parse_duration(text).ok_or_else(|| unreadable(text))?;
            Value::Duration(TimeDelta::nanoseconds(nanoseconds))
        }
        ("timestamp", [Text(text)]) => {
            let time = go::time::parse_rfc3339(text);
            let time = time.filter(|time| (1..=9999).contains(&time.to_utc().year()));
            Value::Timestamp(time.ok_or_else(|| unreadable(text))?)
        }
        ("optional.none", []) => Value::Optional(None),
        ("optional.of", [value]) => Value::optional(Some(value.clone())),
        ("optional.ofNonZeroValue", [value]) => Value::optional((!is_zero(value)).then(|| value.clone())),
        ("hasValue", [Value::Optional(value)]) => Bool(value.is_some()),
        ("value", [Value::Optional(value)]) => {
            value.as_deref().cloned().ok_or_else(|| Failure::error("the optional has no value"))?
        }
        _ => return Ok(None),
    }))
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Int(0) | Value::Uint(0) | Value::Double(0.0) => true,
        Value::Duration(duration) => duration.is_zero(),
        // The server's view of the object's own lists and maps has no zero value.
        Value::List(super::value::List::Data(..)) | Value::Object(_) => false,
        _ => value.len() == Some(0),
    }
}

/// The work of the functions whose result or time can be far larger than their arguments.
fn amplified_work(name: &str, arguments: &[Value]) -> usize {
    let bytes = match (name, arguments) {
        ("replace", [Value::String(text), Value::String(old), new, ..]) => {
            text.matches(&**old).count().saturating_mul(new.weight())
        }
        ("join" | "indexOf" | "lastIndexOf", [whole, part, ..]) => whole.weight().saturating_mul(part.weight()),
        _ => 0,
    };
    bytes / 2
}
