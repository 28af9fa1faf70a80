//! Kubernetes' functions on URLs, quantities, versions and named formats.

use std::cmp::Ordering;
use std::rc::Rc;

use semver::Version;

use super::quantity::{self, Quantity};
use super::value::Value;
use super::{Failure, Outcome};
use crate::formats::Format;
use crate::go::url::Url;
use crate::names::Name;
use crate::violation::quote;

const NAMES: &[&str] = &[
    "add",
    "asApproximateFloat",
    "asInteger",
    "compareTo",
    "format.named",
    "getEscapedPath",
    "getHost",
    "getHostname",
    "getPort",
    "getQuery",
    "getScheme",
    "isGreaterThan",
    "isInteger",
    "isLessThan",
    "isQuantity",
    "isSemver",
    "isURL",
    "major",
    "minor",
    "patch",
    "quantity",
    "semver",
    "sign",
    "sub",
    "url",
    "validate",
];

pub(super) fn has(name: &str) -> bool {
    NAMES.contains(&name) || name.strip_prefix("format.").and_then(NamedFormat::named).is_some()
}

/// `None` if this is none of Kubernetes' functions.
pub(super) fn call<'a>(name: &str, arguments: &[Value]) -> Outcome<Option<Value<'a>>> {
    Ok(match arguments {
        [] => name.strip_prefix("format.").and_then(NamedFormat::named).map(Value::Format),
        [Value::String(text)] => read(name, text)?,
        [Value::String(text), Value::Bool(lenient)] if matches!(name, "semver" | "isSemver") => {
            read(name, &if *lenient { normalize_version(text) } else { text.to_string() })?
        }
        [Value::Url(url)] => url_part(name, url),
        [Value::Quantity(left), Value::Quantity(right)] if let Some(order) = order(name, left.compare(right)) => {
            Some(order)
        }
        [Value::Quantity(quantity), rest @ ..] => quantity_method(name, quantity, rest)?,
        [Value::Semver(left), Value::Semver(right)] => order(name, left.cmp_precedence(right)),
        [Value::Semver(version)] => match name {
            "major" => Some(Value::Int(version.major as i64)),
            "minor" => Some(Value::Int(version.minor as i64)),
            "patch" => Some(Value::Int(version.patch as i64)),
            _ => None,
        },
        [Value::Format(format), Value::String(text)] if name == "validate" => {
            Some(Value::optional(format.fault(text).map(|fault| Value::list([Value::string(&fault)]))))
        }
        _ => None,
    })
}

fn read<'a>(name: &str, text: &str) -> Outcome<Option<Value<'a>>> {
    let unreadable = || Failure::error(format!("{} is no {name}", quote(text)));
    Ok(Some(match name {
        "isURL" => Value::Bool(Url::parse_request(text).is_some()),
        "url" => Value::Url(Rc::new(Url::parse(text).ok_or_else(unreadable)?)),
        "isQuantity" => Value::Bool(quantity::parse(text).is_some()),
        "quantity" => Value::Quantity(Rc::new(quantity::parse(text).ok_or_else(unreadable)??)),
        "isSemver" => Value::Bool(Version::parse(text).is_ok()),
        "semver" => Value::Semver(Rc::new(Version::parse(text).map_err(|_| unreadable())?)),
        "format.named" => Value::optional(NamedFormat::named(text).map(Value::Format)),
        _ => return Ok(None),
    }))
}

fn url_part<'a>(name: &str, url: &Url) -> Option<Value<'a>> {
    Some(match name {
        "getScheme" => Value::string(&url.scheme),
        "getHost" => Value::string(&url.host),
        "getHostname" => Value::string(url.hostname_and_port().0),
        "getPort" => Value::string(url.hostname_and_port().1),
        "getEscapedPath" => Value::string(&url.escaped_path()),
        "getQuery" => {
            let entries = url.query().into_iter().map(|(key, values)| {
                (Value::string(&key), Value::list(values.iter().map(|value| Value::string(value))))
            });
            Value::Map(entries.collect())
        }
        _ => return None,
    })
}

fn order<'a>(name: &str, order: Ordering) -> Option<Value<'a>> {
    match name {
        "compareTo" => Some(Value::Int(order as i64)),
        "isGreaterThan" => Some(Value::Bool(order.is_gt())),
        "isLessThan" => Some(Value::Bool(order.is_lt())),
        _ => None,
    }
}

fn quantity_method<'a>(name: &str, own: &Quantity, arguments: &[Value]) -> Outcome<Option<Value<'a>>> {
    let operand = match arguments {
        [Value::Quantity(other)] => Some(**other),
        [Value::Int(other)] => Some(Quantity::from(*other)),
        _ => None,
    };
    Ok(Some(match (name, operand) {
        ("add", Some(other)) => Value::Quantity(Rc::new(own.add(other)?)),
        ("sub", Some(other)) => Value::Quantity(Rc::new(own.add(other.negated())?)),
        ("sign", None) => Value::Int(own.compare(&Quantity::from(0)) as i64),
        ("isInteger", None) => Value::Bool(own.as_integer().is_some()),
        ("asInteger", None) => {
            Value::Int(own.as_integer().ok_or_else(|| Failure::error("the quantity is no integer"))?)
        }
        ("asApproximateFloat", None) => Value::Double(own.as_float()),
        _ => return Ok(None),
    }))
}

/// Drops a `v` and leading zeros, and adds a missing minor and patch number.
fn normalize_version(text: &str) -> String {
    let parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(|part| {
        let trimmed = part.trim_start_matches('0');
        let keeps_zero = !trimmed.starts_with(|c: char| c.is_ascii_digit());
        if keeps_zero && part.len() > 1 {
            format!("0{trimmed}")
        } else if part.len() > 1 {
            trimmed.into()
        } else {
            part.into()
        }
    });
    let mut parts: Vec<String> = parts.collect();
    parts.resize(3, "0".to_owned());
    parts.join(".")
}

#[derive(Clone, Copy)]
pub(super) struct NamedFormat {
    pub name: &'static str,
    check: &'static Check,
}

enum Check {
    Name(Name),
    Prefix(Name),
    /// The OpenAPI format of the same name.
    Format,
}

static FORMATS: [(&str, Check); 13] = [
    ("dns1123Label", Check::Name(Name::Label)),
    ("dns1123Subdomain", Check::Name(Name::Subdomain)),
    ("dns1035Label", Check::Name(Name::AlphabeticLabel)),
    ("qualifiedName", Check::Name(Name::Qualified)),
    ("labelValue", Check::Name(Name::LabelValue)),
    ("dns1123LabelPrefix", Check::Prefix(Name::Label)),
    ("dns1123SubdomainPrefix", Check::Prefix(Name::Subdomain)),
    ("dns1035LabelPrefix", Check::Prefix(Name::AlphabeticLabel)),
    ("uri", Check::Format),
    ("uuid", Check::Format),
    ("byte", Check::Format),
    ("date", Check::Format),
    ("datetime", Check::Format),
];

impl NamedFormat {
    fn named(wanted: &str) -> Option<Self> {
        FORMATS.iter().find(|(name, _)| *name == wanted).map(|(name, check)| Self { name, check })
    }

    fn fault(self, text: &str) -> Option<String> {
        let (is_valid, expected) = match self.check {
            Check::Name(name) => (name.accepts(text), name.description()),
            Check::Prefix(name) => (name.accepts_prefix(text), name.description()),
            Check::Format => (Format::named(self.name).is_some_and(|it| it.accepts(text)), self.name),
        };
        (!is_valid).then(|| format!("must be {expected}"))
    }
}
