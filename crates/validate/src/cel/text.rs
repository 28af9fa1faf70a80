//! Values as text: `string(value)` and `template.format(values)`. Kubernetes keeps an early
//! version of the latter, which differs from today's specification and from the `cel` crate.

use chrono::{DateTime, FixedOffset, SecondsFormat};

use super::value::{List, Value};
use super::{Failure, Meter, Outcome, operators};
use crate::go::regex::go_regex;

/// `None` for a value that has no such text.
pub(super) fn plain(value: &Value) -> Option<String> {
    Some(match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Uint(number) => number.to_string(),
        Value::Double(number) => shortest(*number),
        Value::String(text) => text.to_string(),
        Value::Bytes(bytes) => str::from_utf8(bytes).ok()?.to_owned(),
        Value::Duration(duration) => format!("{}s", duration.as_seconds_f64()),
        Value::Timestamp(time) => timestamp(time),
        _ => return None,
    })
}

/// Go's `%g`.
fn shortest(number: f64) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        None if number.is_infinite() => format!("{number:+}").replace('i', "I"),
        _ => number.to_string(),
    }
}

fn timestamp(time: &DateTime<FixedOffset>) -> String {
    let text = time.to_rfc3339_opts(SecondsFormat::Nanos, true);
    go_regex!(r"\.0+([Z+-])|(\.\d*[1-9])0*").replace(&text, "$1$2").into_owned()
}

pub(super) fn format(template: &str, arguments: &List, meter: &mut Meter) -> Outcome<String> {
    let mut arguments = arguments.iter();
    let mut formatted = String::new();
    for piece in go_regex!(r"(?s)[^%]+|%(?:\.(\d+))?(.?)").captures_iter(template) {
        let text = match piece.get(2).map(|verb| verb.as_str()) {
            None => piece[0].to_owned(),
            Some("%") => "%".to_owned(),
            Some(verb) => {
                let argument = arguments.next().ok_or_else(|| Failure::error("too few values to format"))??;
                clause(verb, piece.get(1).map(|precision| precision.as_str()), &argument, meter)?
            }
        };
        meter.work(8 + text.len() / 4)?;
        formatted += &text;
    }
    Ok(formatted)
}

fn clause(verb: &str, precision: Option<&str>, value: &Value, meter: &mut Meter) -> Outcome<String> {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let integer = match *value {
        Value::Int(number) => Some((if number < 0 { "-" } else { "" }, number.unsigned_abs())),
        Value::Uint(number) => Some(("", number)),
        Value::Bool(flag) if verb == "b" => Some(("", flag.into())),
        _ => None,
    };
    Ok(match (verb, value, integer) {
        ("s", ..) => plain(value).map_or_else(|| literal(value, meter), Ok)?,
        ("d", _, Some((sign, size))) => format!("{sign}{size}"),
        ("b", _, Some((sign, size))) => format!("{sign}{size:b}"),
        ("o", _, Some((sign, size))) => format!("{sign}{size:o}"),
        ("x", _, Some((sign, size))) => format!("{sign}{size:x}"),
        ("x", Value::String(text), _) => hex(text.as_bytes()),
        ("x", Value::Bytes(bytes), _) => hex(bytes),
        ("X", ..) => clause("x", precision, value, meter)?.to_uppercase(),
        ("f", Value::Double(number), _) if let Ok(precision) = precision.unwrap_or("6").parse::<u8>() => {
            with_thousands(format!("{number:.*}", precision.into()))
        }
        _ => return Err(Failure::Unsupported(format!("%{verb} of {}", value.type_name()).into())),
    })
}

fn with_thousands(mut number: String) -> String {
    let first = usize::from(number.starts_with('-'));
    let point = number.find('.').unwrap_or(number.len());
    for position in (first + 1..point).rev().skip(2).step_by(3) {
        number.insert(position, ',');
    }
    number
}

/// A value as it appears inside a list or a map.
fn literal(value: &Value, meter: &mut Meter) -> Outcome<String> {
    meter.work(8 + value.weight() / 4)?;
    Ok(match (value, plain(value)) {
        (Value::Null, _) => "null".to_owned(),
        (Value::Type(name), _) => (*name).to_owned(),
        (Value::Double(number), _) => format!("{number:.6}"),
        (Value::String(_), Some(text)) => format!("{text:?}"),
        (Value::Bytes(_), Some(text)) => format!("b{text:?}"),
        (Value::Duration(_), Some(text)) => format!("duration({text:?})"),
        (Value::Timestamp(_), Some(text)) => format!("timestamp({text:?})"),
        (_, Some(text)) => text,
        (Value::List(list), _) => {
            let items = list.iter().map(|item| literal(&item?, meter));
            format!("[{}]", items.collect::<Outcome<Vec<_>>>()?.join(", "))
        }
        _ => {
            let mut entries = Vec::new();
            for (key, value) in operators::entries(value)? {
                entries.push(format!("{}:{}", literal(&key, meter)?, literal(&value?, meter)?));
            }
            entries.sort();
            format!("{{{}}}", entries.join(", "))
        }
    })
}
