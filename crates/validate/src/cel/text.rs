//! Values as text: `string(value)` and `template.format(values)`. Kubernetes keeps an early
//! version of the latter, which differs from today's specification and from the `cel` crate.

use chrono::{DateTime, FixedOffset, SecondsFormat};
use regex::Captures;

use super::types::Kind;
use super::value::{List, Value};
use super::{Failure, Meter, Outcome, operators};
use crate::go::regex::go_regex;
use crate::violation::quote;

/// The name of the function, which the checker treats apart.
pub(super) const FORMAT: &str = "format";
const DEFAULT_PRECISION: usize = 6;
/// Far more digits than a double has.
const MAX_PRECISION: usize = 255;

/// A part of a template.
pub(super) enum Piece<'t> {
    Text(&'t str),
    Clause(Clause),
}

#[derive(Clone, Copy)]
pub(super) struct Clause {
    pub verb: char,
    precision: usize,
}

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

pub(super) fn pieces(template: &str) -> impl Iterator<Item = Outcome<Piece<'_>>> {
    go_regex!(r"(?s)([^%]+)|%(%)|%(?:\.(\d+))?(.?)").captures_iter(template).map(|piece| {
        if let Some(text) = piece.get(1).or(piece.get(2)) {
            return Ok(Piece::Text(text.as_str()));
        }
        let precision = piece.get(3).map_or(Some(DEFAULT_PRECISION), |digits| digits.as_str().parse().ok());
        let clause = piece[4].chars().next().zip(precision).map(|(verb, precision)| Clause { verb, precision });
        clause.map(Piece::Clause).ok_or_else(|| Failure::error(format!("{} is no clause of format", quote(&piece[0]))))
    })
}

pub(super) fn check_verb(verb: char, kind: Kind) -> Outcome<()> {
    use Kind::{Bool, Bytes, Double, Duration, Int, List, Map, Null, String, Timestamp, Type, Uint};
    let fits = match verb {
        's' => matches!(
            kind,
            Null | Bool | Int | Uint | Double | String | Bytes | Duration | Timestamp | List | Map | Type
        ),
        'd' | 'o' => matches!(kind, Int | Uint),
        'b' => matches!(kind, Int | Uint | Bool),
        'x' | 'X' => matches!(kind, Int | Uint | String | Bytes),
        'e' | 'f' => matches!(kind, Double | String),
        _ => return Err(Failure::error(format!("format has no verb {verb:?}"))),
    };
    if fits { Ok(()) } else { Err(Failure::error(format!("%{verb} cannot format a value of type {}", kind.name()))) }
}

pub(super) fn too_few_values() -> Failure {
    Failure::error("format has fewer values than its template takes")
}

pub(super) fn format(template: &str, values: &List, meter: &mut Meter) -> Outcome<String> {
    let mut values = values.iter();
    let mut formatted = String::new();
    for piece in pieces(template) {
        let text = match piece? {
            Piece::Text(text) => text.to_owned(),
            Piece::Clause(clause) => clause.apply(&values.next().ok_or_else(too_few_values)??, meter)?,
        };
        meter.work(8 + text.len() / 4)?;
        formatted += &text;
    }
    Ok(formatted)
}

impl Clause {
    fn apply(self, value: &Value, meter: &mut Meter) -> Outcome<String> {
        check_verb(self.verb, value.kind())?;
        let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        let (sign, size) = match *value {
            Value::Int(number) => (if number < 0 { "-" } else { "" }, number.unsigned_abs()),
            Value::Uint(number) => ("", number),
            _ => ("", matches!(value, Value::Bool(true)).into()),
        };
        Ok(match (self.verb, value) {
            ('s', _) => plain(value).map_or_else(|| literal(value, meter), Ok)?,
            ('e' | 'f', _) => self.fractional(value)?,
            ('X', _) => Self { verb: 'x', ..self }.apply(value, meter)?.to_uppercase(),
            ('x', Value::String(text)) => hex(text.as_bytes()),
            ('x', Value::Bytes(bytes)) => hex(bytes),
            ('x', _) => format!("{sign}{size:x}"),
            ('o', _) => format!("{sign}{size:o}"),
            ('b', _) => format!("{sign}{size:b}"),
            _ => format!("{sign}{size}"),
        })
    }

    /// As Go prints numbers for American readers. For `%e`, the server takes the precision as a width.
    fn fractional(self, value: &Value) -> Outcome<String> {
        let number = match value {
            // Adding zero drops the sign of a negative zero.
            Value::Double(number) => *number + 0.0,
            Value::String(text) if matches!(&**text, "NaN" | "Infinity" | "-Infinity") => {
                text.parse().unwrap_or(f64::NAN)
            }
            other => return Err(other.is_not(Kind::Double)),
        };
        let Self { verb, precision } = self;
        if precision > MAX_PRECISION {
            return Err(Failure::unsupported(format!("a precision of more than {MAX_PRECISION} in format")));
        }
        let text = match format!("{number:.DEFAULT_PRECISION$e}").split_once('e') {
            None => number.to_string().replace("inf", "∞"),
            Some(_) if verb == 'f' => with_thousands(format!("{number:.precision$}")),
            Some((digits, power)) => format!("{digits}×10{}", superscript(power)),
        };
        Ok(if verb == 'e' { format!("{text:>precision$}") } else { text })
    }
}

/// Of at least two digits.
fn superscript(power: &str) -> String {
    let (sign, digits) = power.strip_prefix('-').map_or(("", power), |digits| ("⁻", digits));
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    sign.chars().chain(format!("{digits:0>2}").chars().filter_map(raised)).collect()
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
        (Value::Double(number), _) if number.is_finite() => format!("{number:.DEFAULT_PRECISION$}"),
        (Value::String(_) | Value::Double(_), Some(text)) => quoted(&text),
        (Value::Bytes(_), Some(text)) => format!("b{}", quoted(&text)),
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
                entries.push([literal(&key, meter)?, literal(&value?, meter)?]);
            }
            entries.sort();
            format!("{{{}}}", entries.iter().map(|entry| entry.join(":")).collect::<Vec<_>>().join(", "))
        }
    })
}

/// Go's `%q`.
fn quoted(text: &str) -> String {
    let escape = |found: &Captures| match found[0].chars().next().map_or(0, u32::from) {
        code @ 7..=13 => format!("\\{}", &"abtnvfr"[code as usize - 7..][..1]),
        0x22 | 0x5c => format!("\\{}", &found[0]),
        code @ ..0x80 => format!("\\x{code:02x}"),
        code @ ..0x1_0000 => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    };
    format!("\"{}\"", go_regex!(r#"["\\]|[^\pL\pM\pN\pP\pS ]"#).replace_all(text, escape))
}
