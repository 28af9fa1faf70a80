//! The functions on strings and patterns.

use regex::Regex;

use super::cost::{self, COPY, Cost, DOUBLE_SCAN, Estimate, Operand, SCAN, scan, scan_at_most, size};
use super::{Body, Function};
use crate::cel::estimate::Size;
use crate::cel::types::{BOOL, DYN, INT, STRING, list};
use crate::cel::value::Value;
use crate::cel::{Amount, Meter, Outcome, library, text};

pub(super) fn all() -> Vec<Function> {
    vec![
        test("contains", |text, part| text.contains(part), SUBSTRING_SEARCH),
        test("startsWith", |text, part| text.starts_with(part), AFFIX),
        test("endsWith", |text, part| text.ends_with(part), AFFIX),
        Function::library("charAt").member([STRING, INT], STRING),
        Function::library("lowerAscii").costing(COPY).member([STRING], STRING),
        Function::library("upperAscii").costing(COPY).member([STRING], STRING),
        Function::library("trim").costing(COPY).member([STRING], STRING),
        Function::library("substring").costing(COPY).member([STRING, INT], STRING).member([STRING, INT, INT], STRING),
        Function::library("strings.quote").costing(QUOTING).global([STRING], STRING),
        Function::library("split")
            .costing(SPLITTING)
            .member([STRING, STRING], list(STRING))
            .member([STRING, STRING, INT], list(STRING)),
        Function::new("replace", replace)
            .costing(Cost::new(DOUBLE_SCAN.price, estimate_replace))
            .member([STRING, STRING, STRING], STRING)
            .member([STRING, STRING, STRING, INT], STRING),
        Function::library("join")
            .costing(JOINING)
            .member([list(STRING)], STRING)
            .member([list(STRING), STRING], STRING),
        Function::new(text::FORMAT, format).costing(SCAN).member([STRING, list(DYN)], STRING),
        Function::with_body(
            "matches",
            Body::Search(|regex, values| Ok(Value::Bool(regex.is_match(values[0].text()?)))),
        )
        .global([STRING, STRING], BOOL)
        .member([STRING, STRING], BOOL)
        .which_costs(Cost::new(SEARCH.price, |operands| Estimate::of((SEARCH.estimate)(operands).cost))),
        Function::with_body("find", Body::Search(find)).costing(SEARCH).member([STRING, STRING], STRING),
        Function::with_body("findAll", Body::Search(find_all))
            .costing(SEARCH)
            .member([STRING, STRING], list(STRING))
            .member([STRING, STRING, INT], list(STRING)),
    ]
}

fn test(name: &'static str, holds: fn(&str, &str) -> bool, cost: Cost) -> Function {
    let function = Function::new(name, move |values, _| Ok(Value::Bool(holds(values[0].text()?, values[1].text()?))));
    function.costing(cost).member([STRING, STRING], BOOL)
}

fn replace<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    // The result can be far larger than the arguments.
    let limit = values.get(3).and_then(|limit| usize::try_from(limit.int().ok()?).ok()).unwrap_or(usize::MAX);
    let count = values[0].text()?.matches(values[1].text()?).take(limit).count();
    meter.work(count.saturating_mul(values[2].weight()) / 2)?;
    library::call("replace", values, meter)
}

fn format<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    Ok(Value::string(&text::format(values[0].text()?, values[1].items()?, meter)?))
}

fn find<'a>(regex: &Regex, values: &[Value<'a>]) -> Outcome<Value<'a>> {
    Ok(Value::string(regex.find(values[0].text()?).map_or("", |found| found.as_str())))
}

fn find_all<'a>(regex: &Regex, values: &[Value<'a>]) -> Outcome<Value<'a>> {
    let limit = values.get(2).map_or(Ok(-1), Value::int)?;
    let found = regex.find_iter(values[0].text()?).take(usize::try_from(limit).unwrap_or(usize::MAX));
    Ok(Value::list(found.map(|found| Value::string(found.as_str()))))
}

const SUBSTRING_SEARCH: Cost = Cost::new(
    |values, meter| meter.charge(scan(size(&values[0])).saturating_mul(scan(size(&values[1])))),
    |operands| Estimate::of(scan_at_most(operands[0].max()) * scan_at_most(operands[1].max())),
);

/// The price goes by the whole string, but the estimate by the part.
const AFFIX: Cost = Cost::new(SCAN.price, |operands| Estimate::of(scan_at_most(operands[1].max())));

const SEARCH: Cost = Cost::new(
    |values, meter| meter.charge(cost::search(size(&values[0]), size(&values[1]))),
    |operands| {
        let cost = scan_at_most(operands[0].max() + 1) * cost::pattern_parts(operands[1].max());
        Estimate::sized(cost, Size::up_to(operands[0].max()))
    },
);

const QUOTING: Cost = Cost::new(SCAN.price, |operands| {
    let size = Size { min: operands[0].size.min + 2, max: operands[0].max() * 2 + 2 };
    Estimate::sized(scan_at_most(operands[0].max()), size)
});

const SPLITTING: Cost = Cost::new(DOUBLE_SCAN.price, |operands| {
    // The server reads a negative limit as a huge one.
    let limit = operands.get(2).and_then(|limit| limit.literal).map(|limit| Amount::from(limit as u64));
    Estimate::sized((DOUBLE_SCAN.estimate)(operands).cost, Size::up_to(limit.unwrap_or_else(|| operands[0].max())))
});

/// Both go by the length of the result, which the price counts twice.
const JOINING: Cost = Cost::new(
    |values, meter| {
        let Value::List(items) = &values[0] else { return meter.charge(1) };
        let mut characters = items.len().saturating_sub(1).saturating_mul(values.get(1).map_or(0, size));
        for item in items.iter() {
            let Ok(item @ Value::String(_)) = item else { return meter.charge(1) };
            meter.scan(item.weight())?;
            characters = characters.saturating_add(size(&item));
        }
        meter.charge(scan(characters.saturating_mul(2)))
    },
    |operands| {
        let (items, separator) = (&operands[0], operands.get(1).map_or(Size::exactly(0), |it| it.size.clone()));
        let item = if items.ty.parameters.is_empty() { Amount::default() } else { items.item_size.max.clone() };
        let max = items.max() * item + items.max().saturating_sub(1) * separator.max;
        let min = items.size.min.saturating_sub(1).saturating_mul(separator.min);
        Estimate::sized(scan_at_most(max.clone()), Size { min, max })
    },
);

fn estimate_replace(operands: &[Operand]) -> Estimate {
    let [text, old, new] = [0, 1, 2].map(|index| operands[index].size.clone());
    let min = match old.max.value {
        0 => text.min.saturating_add(1).saturating_mul(new.min).saturating_add(text.min),
        longest if longest <= new.min => text.min,
        longest => text.min.div_ceil(longest).saturating_mul(new.min),
    };
    let max = match old.min {
        0 => (text.max.clone() + 1) * new.max + text.max,
        shortest if new.max.value <= shortest => text.max,
        shortest => text.max.div_ceil(shortest) * new.max,
    };
    Estimate::sized((DOUBLE_SCAN.estimate)(operands).cost, Size { min, max })
}
