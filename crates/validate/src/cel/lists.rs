//! The functions on lists. They keep the items in place, with the equality of their schema.

use std::cmp::Ordering;

use super::equality::equal;
use super::expr::Operator;
use super::operators::{self, compare, contains};
use super::value::{List, Value};
use super::{Failure, Meter, Outcome};

pub(super) const NAMES: &[&str] = &[
    "distinct",
    "first",
    "flatten",
    "isSorted",
    "last",
    "lists.range",
    "max",
    "min",
    "sets.contains",
    "sets.equivalent",
    "sets.intersects",
    "slice",
    "sort",
    "sum",
];

/// `None` if this is no function on lists.
pub(super) fn call<'a>(name: &str, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<Option<Value<'a>>> {
    match (name, arguments) {
        ("lists.range", [Value::Int(end)]) => {
            meter.charge(usize::try_from(*end).unwrap_or(0))?;
            Ok(Some(Value::list((0..*end).map(Value::Int))))
        }
        ("first", [Value::List(list)]) => Ok(Some(Value::optional(list.get(0).transpose()?))),
        ("last", [Value::List(list)]) => Ok(Some(Value::optional(list.get(list.len().wrapping_sub(1)).transpose()?))),
        (_, [Value::List(list), rest @ ..]) => {
            meter.work(list.len())?;
            method(name, list, rest, meter)
        }
        _ => Ok(None),
    }
}

fn method<'a>(name: &str, list: &List<'a>, arguments: &[Value<'a>], meter: &mut Meter) -> Outcome<Option<Value<'a>>> {
    Ok(Some(match (name, arguments) {
        ("isSorted", []) => {
            let items = list.to_vec()?;
            let orders = items.windows(2).map(|pair| ordered(&pair[0], &pair[1], meter));
            Value::Bool(orders.collect::<Outcome<Vec<_>>>()?.into_iter().all(Ordering::is_le))
        }
        ("min", []) => extreme(list, Ordering::Less, meter)?,
        ("max", []) => extreme(list, Ordering::Greater, meter)?,
        ("sum", []) => {
            let mut items = list.iter();
            let first = items.next().unwrap_or(Ok(Value::Int(0)))?;
            items.try_fold(first, |sum, item| operators::arithmetic(Operator::Add, &sum, &item?, meter))?
        }
        ("indexOf", [wanted]) => position(list, 0..list.len(), wanted, meter)?,
        ("lastIndexOf", [wanted]) => position(list, (0..list.len()).rev(), wanted, meter)?,
        ("reverse", []) => Value::list(list.to_vec()?.into_iter().rev()),
        ("sort", []) => {
            let pairs = list.to_vec()?.into_iter().map(|item| (item.clone(), item));
            operators::sort_by_key(pairs.collect(), meter)?
        }
        ("slice", [Value::Int(start), Value::Int(end)]) => {
            let (items, bounds) = (list.to_vec()?, usize::try_from(*start).ok().zip((*end).try_into().ok()));
            let part = bounds.and_then(|(start, end)| items.get(start..end));
            Value::list(part.ok_or_else(|| Failure::error("the slice is out of bounds"))?.to_vec())
        }
        ("distinct", []) => distinct(list, meter)?,
        ("flatten", []) => Value::list(flatten(list, 1, meter)?),
        ("flatten", [Value::Int(depth @ 0..)]) => Value::list(flatten(list, *depth, meter)?),
        ("optional.unwrap" | "unwrapOpt", []) => {
            let values = list.iter().map(|item| item?.into_optional());
            Value::list(values.collect::<Outcome<Vec<_>>>()?.into_iter().flatten())
        }
        ("sets.contains", [Value::List(other)]) => Value::Bool(shared(list, other, meter)? == other.len()),
        ("sets.intersects", [Value::List(other)]) => Value::Bool(shared(list, other, meter)? > 0),
        ("sets.equivalent", [Value::List(other)]) => {
            Value::Bool(shared(list, other, meter)? == other.len() && shared(other, list, meter)? == list.len())
        }
        _ => return Ok(None),
    }))
}

fn ordered(left: &Value, right: &Value, meter: &mut Meter) -> Outcome<Ordering> {
    meter.scan(left.weight())?;
    compare(left, right)
}

fn extreme<'a>(list: &List<'a>, better: Ordering, meter: &mut Meter) -> Outcome<Value<'a>> {
    let mut items = list.iter();
    let first = items.next().ok_or_else(|| Failure::error("an empty list has no extreme"))??;
    items.try_fold(first, |best, item| {
        let item = item?;
        Ok(if ordered(&item, &best, meter)? == better { item } else { best })
    })
}

fn position<'a>(
    list: &List,
    indexes: impl Iterator<Item = usize>,
    wanted: &Value,
    meter: &mut Meter,
) -> Outcome<Value<'a>> {
    for index in indexes {
        if let Some(item) = list.get(index)
            && equal(&item?, wanted, meter)?
        {
            return Ok(Value::Int(index as i64));
        }
    }
    Ok(Value::Int(-1))
}

fn distinct<'a>(list: &List<'a>, meter: &mut Meter) -> Outcome<Value<'a>> {
    let mut kept = Vec::new();
    'items: for item in list.to_vec()? {
        for earlier in &kept {
            if equal(&item, earlier, meter)? {
                continue 'items;
            }
        }
        kept.push(item);
    }
    Ok(Value::list(kept))
}

fn flatten<'a>(list: &List<'a>, depth: i64, meter: &mut Meter) -> Outcome<Vec<Value<'a>>> {
    meter.work(4 * list.len())?;
    let mut flat = Vec::new();
    for item in list.iter() {
        match item? {
            Value::List(inner) if depth > 0 => flat.append(&mut flatten(&inner, depth - 1, meter)?),
            item => flat.push(item),
        }
    }
    Ok(flat)
}

/// How many items of `candidates` are in `list`.
fn shared(list: &List, candidates: &List, meter: &mut Meter) -> Outcome<usize> {
    candidates.iter().map(|item| contains(list, &item?, meter).map(usize::from)).sum()
}
