//! The functions on lists that Kubernetes 1.34 runs in a stored CRD, but refuses in a new one.

use super::cost::{Cost, Estimate, Operand, size};
use super::{A, Function, Run};
use crate::cel::equality::equal;
use crate::cel::estimate::Size;
use crate::cel::meter::NEW_LIST_PRICE;
use crate::cel::types::{DYN, INT, Kind, ORDERED, Type, list};
use crate::cel::value::{List, Value};
use crate::cel::{Amount, Failure, Meter, Outcome, operators};

pub(super) fn all() -> Vec<Function> {
    vec![
        newer("distinct", distinct, DISTINCT).member([list(A)], list(A)),
        newer("sort", sort, SORT).for_each(ORDERED, |it, ty| it.member([list(ty.clone())], list(ty))),
        newer("flatten", flatten, FLATTEN).member([list(list(A))], list(A)).member([list(DYN), INT], list(DYN)),
        newer("lists.range", range, RANGE).global([INT], list(INT)),
        newer("reverse", reverse, REVERSE).member([list(A)], list(A)),
        newer("slice", slice, SLICE).member([list(A), INT, INT], list(A)),
    ]
}

fn newer(name: &'static str, run: impl Run, cost: Cost) -> Function {
    Function { is_newer: true, ..Function::new(name, run).costing(cost) }
}

const DISTINCT: Cost = Cost::new(comparing_all, |operands| estimate_sorting(operands[0].max(), &DYN));

const SORT: Cost = Cost::new(comparing_all, |operands| {
    estimate_sorting(operands[0].max(), operands[0].ty.parameters.first().unwrap_or(&DYN))
});

const FLATTEN: Cost = Cost::new(
    |values, meter| building(size(&values[0]).saturating_mul(values.get(1).map_or(1, count)), meter),
    |operands| built(operands[0].max() * operands.get(1).map_or(1.into(), literal_count), operands[0].max()),
);

const RANGE: Cost = Cost::new(
    |values, meter| building(count(&values[0]), meter),
    |operands| built(literal_count(&operands[0]), literal_count(&operands[0])),
);

const REVERSE: Cost = Cost::new(
    |values, meter| building(size(&values[0]), meter),
    |operands| built(operands[0].max(), operands[0].max()),
);

const SLICE: Cost = Cost::new(
    |values, meter| building(count(&values[2]).saturating_sub(count(&values[1])), meter),
    |operands| {
        let end = operands[2].literal.map_or_else(|| operands[0].max(), |_| literal_count(&operands[2]));
        let length = end.saturating_sub(operands[1].literal.map_or(0, |start| start.max(0) as u64));
        built(length.clone(), length)
    },
);

fn literal_count(operand: &Operand) -> Amount {
    let unknown = || Size::unknown("a count that is no literal".to_owned()).max;
    operand.literal.map_or_else(unknown, |count| (count.max(0) as u64).into())
}

fn built(steps: Amount, length: Amount) -> Estimate {
    Estimate::sized(steps + (1 + NEW_LIST_PRICE as u64), Size::up_to(length))
}

/// The server takes the number of comparisons for the length of the result too.
pub(in crate::cel) fn estimate_sorting(length: Amount, keys: &Type) -> Estimate {
    let pairs = length.clone() * length;
    let for_text = if matches!(keys.kind, Kind::String | Kind::Bytes) { pairs.value.div_ceil(10) } else { 0 };
    built(pairs.clone() * 2 + for_text, pairs)
}

/// Zero for what is no count.
fn count(value: &Value) -> usize {
    if let Value::Int(number) = *value { number.try_into().unwrap_or(0) } else { 0 }
}

fn building(steps: usize, meter: &mut Meter) -> Outcome<()> {
    meter.charge(steps.saturating_add(1 + NEW_LIST_PRICE))
}

/// Comparing each item with each costs 2, and a tenth more for text.
pub(in crate::cel) fn comparing_all(values: &[Value], meter: &mut Meter) -> Outcome<()> {
    let first = values[0].items().ok().and_then(|items| items.get(0));
    let tenths = if let Some(Ok(Value::String(_) | Value::Bytes(_))) = first { 21 } else { 20 };
    building(size(&values[0]).saturating_pow(2).saturating_mul(tenths) / 10, meter)
}

fn range<'a>(values: &[Value<'a>], _: &mut Meter) -> Outcome<Value<'a>> {
    Ok(Value::list((0..values[0].int()?).map(Value::Int)))
}

fn reverse<'a>(values: &[Value<'a>], _: &mut Meter) -> Outcome<Value<'a>> {
    Ok(Value::list(values[0].items()?.to_vec()?.into_iter().rev()))
}

fn slice<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    meter.work(values[0].weight())?;
    let items = values[0].items()?.to_vec()?;
    let bounds = usize::try_from(values[1].int()?).ok().zip(values[2].int()?.try_into().ok());
    let part = bounds.and_then(|(start, end)| items.get(start..end));
    Ok(Value::list(part.ok_or_else(|| Failure::error("the slice is out of bounds"))?.to_vec()))
}

fn sort<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    let pairs = values[0].items()?.to_vec()?.into_iter().map(|item| (item.clone(), item));
    operators::sort_by_key(pairs.collect(), meter)
}

fn distinct<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    let mut kept = Vec::new();
    'items: for item in values[0].items()?.to_vec()? {
        for earlier in &kept {
            if equal(&item, earlier, meter)? {
                continue 'items;
            }
        }
        kept.push(item);
    }
    Ok(Value::list(kept))
}

fn flatten<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    fn append<'a>(list: &List<'a>, depth: i64, flat: &mut Vec<Value<'a>>, meter: &mut Meter) -> Outcome<()> {
        meter.work(4 * list.len())?;
        for item in list.iter() {
            match item? {
                Value::List(inner) if depth > 0 => append(&inner, depth - 1, flat, meter)?,
                item => flat.push(item),
            }
        }
        Ok(())
    }
    let (depth, mut flat) = (values.get(1).map_or(Ok(1), Value::int)?, Vec::new());
    if depth < 0 {
        return Err(Failure::error("the depth to flatten is negative"));
    }
    append(values[0].items()?, depth, &mut flat, meter)?;
    Ok(Value::list(flat))
}
