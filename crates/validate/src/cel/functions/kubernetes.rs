//! Kubernetes' functions on URLs, quantities and versions.

use std::cmp::Ordering;
use std::rc::Rc;

use semver::Version;

use super::Function;
use super::conversions::unreadable;
use super::cost::{COPY, SCAN};
use crate::cel::quantity::{self, Quantity};
use crate::cel::types::{BOOL, DOUBLE, INT, Kind, STRING, Type, list, map};
use crate::cel::value::Value;
use crate::cel::{Failure, Meter, Outcome};
use crate::go::url::Url;
use crate::release::Change;

const URL: Type = Type::plain(Kind::Url);
const QUANTITY: Type = Type::plain(Kind::Quantity);
const SEMVER: Type = Type::plain(Kind::Semver);

pub(super) fn all() -> Vec<Function> {
    vec![
        Function::new("url", url).global([STRING], URL).costing(COPY),
        Function::new("isURL", is_url).global([STRING], BOOL),
        url_part("getScheme", STRING, |url| Value::string(&url.scheme)),
        url_part("getHost", STRING, |url| Value::string(&url.host)),
        url_part("getHostname", STRING, |url| Value::string(url.hostname_and_port().0)),
        url_part("getPort", STRING, |url| Value::string(url.hostname_and_port().1)),
        url_part("getEscapedPath", STRING, |url| Value::string(&url.escaped_path())),
        url_part("getQuery", map(STRING, list(STRING)), query),
        reader("quantity", QUANTITY, |text| {
            Ok(Value::Quantity(Rc::new(quantity::parse(text).ok_or_else(|| unreadable(text, "quantity"))??.into())))
        })
        .costing(SCAN),
        reader("isQuantity", BOOL, |text| Ok(Value::Bool(quantity::parse(text).is_some()))).costing(SCAN),
        on_quantity("sign", |it| Ok(Value::Int(it.compare(&0.into()) as i64))).global([QUANTITY], INT),
        on_quantity("isInteger", |it| Ok(Value::Bool(it.as_integer().is_some()))).member([QUANTITY], BOOL),
        on_quantity("asInteger", |it| {
            it.as_integer().map(Value::Int).ok_or(Failure::error("the quantity is no integer"))
        })
        .member([QUANTITY], INT),
        on_quantity("asApproximateFloat", |it| Ok(Value::Double(it.as_float()))).member([QUANTITY], DOUBLE),
        quantity_sum("add", |other| other),
        quantity_sum("sub", Quantity::negated),
        version_reader("semver", SEMVER, |text| {
            Ok(Value::Semver(Rc::new(Version::parse(text).map_err(|_| unreadable(text, "semantic version"))?)))
        }),
        version_reader("isSemver", BOOL, |text| Ok(Value::Bool(Version::parse(text).is_ok()))),
        version_part("major", |version| version.major),
        version_part("minor", |version| version.minor),
        version_part("patch", |version| version.patch),
        comparison("compareTo", INT, |order| Value::Int(order as i64)),
        comparison("isGreaterThan", BOOL, |order| Value::Bool(order.is_gt())),
        comparison("isLessThan", BOOL, |order| Value::Bool(order.is_lt())),
    ]
}

type Read = fn(&str) -> Outcome<Value<'static>>;

fn reader(name: &'static str, result: Type<'static>, read: Read) -> Function {
    Function::new(name, move |values, _| read(values[0].text()?)).global([STRING], result)
}

fn url<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    let text = values[0].text()?;
    Ok(Value::Url(Rc::new(Url::parse(text, &meter.release).ok_or_else(|| unreadable(text, "URL"))?)))
}

fn is_url<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    Ok(Value::Bool(Url::parse_request(values[0].text()?, &meter.release).is_some()))
}

fn url_part(name: &'static str, result: Type<'static>, part: fn(&Url) -> Value<'static>) -> Function {
    let function = Function::new(name, move |values, meter| match &values[0] {
        Value::Url(url) => {
            let part = part(url);
            meter.scan(part.weight()).map(|()| part)
        }
        other => Err(other.is_not(Kind::Url)),
    });
    function.member([URL], result)
}

fn query(url: &Url) -> Value<'static> {
    let strings = |values: Vec<String>| Value::list(values.iter().map(|value| Value::string(value)));
    Value::Map(url.query().into_iter().map(|(key, values)| (Value::string(&key), strings(values))).collect())
}

fn as_quantity(value: &Value) -> Outcome<Quantity> {
    if let Value::Quantity(quantity) = value { Ok(quantity.get()) } else { Err(value.is_not(Kind::Quantity)) }
}

fn on_quantity(name: &'static str, run: fn(Quantity) -> Outcome<Value<'static>>) -> Function {
    Function::new(name, move |values, _| run(as_quantity(&values[0])?))
}

fn quantity_sum(name: &'static str, signed: fn(Quantity) -> Quantity) -> Function {
    let function = Function::new(name, move |values, meter| {
        let other = values[1].int().map(Quantity::from).or_else(|_| as_quantity(&values[1]))?;
        let own = as_quantity(&values[0])?;
        let sum = own.add(signed(other))?;
        // The server's copy of a long quantity shares its digits with the original, which a variable may still hold.
        if let Value::Quantity(receiver) = &values[0]
            && !own.is_small
            && Rc::strong_count(receiver) > 1
            && !meter.release.has(Change::ImmutableQuantities)
        {
            let mut changed = sum;
            changed.is_sum = own.is_sum;
            receiver.set(changed);
        }
        Ok(Value::Quantity(Rc::new(sum.into())))
    });
    function.member([QUANTITY, QUANTITY], QUANTITY).member([QUANTITY, INT], QUANTITY)
}

fn comparison(name: &'static str, result: Type<'static>, answer: fn(Ordering) -> Value<'static>) -> Function {
    let function = Function::new(name, move |values, _| match values {
        [Value::Semver(left), Value::Semver(right)] => Ok(answer(left.cmp_precedence(right))),
        _ => Ok(answer(as_quantity(&values[0])?.compare(&as_quantity(&values[1])?))),
    });
    function.member([QUANTITY, QUANTITY], result.clone()).member([SEMVER, SEMVER], result)
}

/// A second argument that is true allows shorter spellings.
fn version_reader(name: &'static str, result: Type<'static>, read: Read) -> Function {
    let function = reader(name, result.clone(), read).costing(SCAN).global([STRING, BOOL], result);
    function.which_runs(move |values, _| {
        let text = values[0].text()?;
        if values[1].bool()? { read(&normalize_version(text)) } else { read(text) }
    })
}

fn version_part(name: &'static str, part: fn(&Version) -> u64) -> Function {
    let function = Function::new(name, move |values, _| match &values[0] {
        Value::Semver(version) => Ok(Value::Int(part(version) as i64)),
        other => Err(other.is_not(Kind::Semver)),
    });
    function.member([SEMVER], INT)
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
