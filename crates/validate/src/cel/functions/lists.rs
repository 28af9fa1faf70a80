//! The functions on lists, and those that lists share with strings. They keep the items in place,
//! with the equality of their schema.

use std::cmp::Ordering;

use chrono::TimeDelta;

use super::cost::{Cost, Estimate, TRAVERSAL, size};
use super::{A, B, Function};
use crate::cel::equality::equal;
use crate::cel::library::{self, Arithmetic};
use crate::cel::operators::{self, contains, order, unless_mismatched};
use crate::cel::types::{BOOL, BYTES, DOUBLE, DURATION, INT, Kind, ORDERED, STRING, UINT, list, map};
use crate::cel::value::{List, Value};
use crate::cel::{Failure, Meter, Outcome};

pub(super) fn all() -> Vec<Function> {
    let zeros: [(_, fn() -> Value<'static>); 4] = [
        (INT, || Value::Int(0)),
        (UINT, || Value::Uint(0)),
        (DOUBLE, || Value::Double(0.0)),
        (DURATION, || Value::Duration(TimeDelta::zero())),
    ];
    vec![
        Function::new("size", length)
            .for_each([STRING, BYTES, list(A), map(A, B)], |it, ty| it.global([ty.clone()], INT).member([ty], INT)),
        Function::new("isSorted", is_sorted).costing(TRAVERSAL).for_each(ORDERED, |it, ty| it.member([list(ty)], BOOL)),
        Function::new("sum", |values, meter| sum(values, Value::Int(0), meter)).costing(TRAVERSAL).for_each(
            zeros,
            |it, (ty, zero)| {
                it.member([list(ty.clone())], ty).which_runs(move |values, meter| sum(values, zero(), meter))
            },
        ),
        extreme("min", Ordering::Less),
        extreme("max", Ordering::Greater),
        position("indexOf", false),
        position("lastIndexOf", true),
        on_sets("sets.contains", pairs::<1>(), has_all),
        on_sets("sets.intersects", pairs::<1>(), |own, other, meter| any_is(true, other, own, meter)),
        on_sets("sets.equivalent", pairs::<2>(), |own, other, meter| {
            Ok(has_all(own, other, meter)? && has_all(other, own, meter)?)
        }),
    ]
}

fn length<'a>(values: &[Value<'a>], _: &mut Meter) -> Outcome<Value<'a>> {
    values[0].len().map(|_| Value::Int(size(&values[0]) as i64)).ok_or_else(|| values[0].is_not(Kind::List))
}

fn is_sorted<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    for pair in values[0].items()?.to_vec()?.windows(2) {
        if stands(&pair[0], Ordering::Greater, &pair[1], meter)? {
            return Ok(Value::Bool(false));
        }
    }
    Ok(Value::Bool(true))
}

fn stands(left: &Value, wanted: Ordering, right: &Value, meter: &mut Meter) -> Outcome<bool> {
    unless_mismatched(order(left, right, meter).map(|order| order == wanted), false)
}

/// `zero` is the sum of an empty list, which only the checker can know the type of.
fn sum<'a>(values: &[Value<'a>], zero: Value<'a>, meter: &mut Meter) -> Outcome<Value<'a>> {
    let mut items = values[0].items()?.iter();
    match items.next().unwrap_or(Ok(zero))? {
        first @ (Value::Int(_) | Value::Uint(_) | Value::Double(_) | Value::Duration(_)) => {
            items.try_fold(first, |sum, item| operators::arithmetic(Arithmetic::Add, &sum, &item?, meter))
        }
        other => Err(other.is_not(Kind::Int)),
    }
}

fn extreme(name: &'static str, better: Ordering) -> Function {
    let function = Function::new(name, move |values, meter| {
        let mut items = values[0].items()?.iter();
        let first = items.next().ok_or_else(|| Failure::error(format!("an empty list has no {name}")))??;
        items.try_fold(first, |best, item| {
            let item = item?;
            Ok(if stands(&item, better, &best, meter)? { item } else { best })
        })
    });
    function.costing(TRAVERSAL).for_each(ORDERED, |it, ty| it.member([list(ty.clone())], ty))
}

fn position(name: &'static str, is_last: bool) -> Function {
    let function = Function::new(name, move |values, meter| match values {
        [Value::List(items), wanted] => {
            for step in 0..items.len() {
                let index = if is_last { items.len() - 1 - step } else { step };
                let is_equal = items.get(index).map_or(Ok(false), |item| equal(&item?, wanted, meter));
                if unless_mismatched(is_equal, false)? {
                    return Ok(Value::Int(index as i64));
                }
            }
            Ok(Value::Int(-1))
        }
        [Value::String(text), Value::String(part), Value::Int(from)] if *from >= text.chars().count() as i64 => {
            Ok(Value::Int(if part.is_empty() { *from } else { -1 }))
        }
        _ => {
            meter.work(values[0].weight().saturating_mul(values[1].weight()) / 2)?;
            library::call(name, values, meter)
        }
    });
    function
        .costing(TRAVERSAL)
        .member([list(A), A], INT)
        .member([STRING, STRING], INT)
        .member([STRING, STRING, INT], INT)
}

fn on_sets(name: &'static str, cost: Cost, holds: fn(&List, &List, &mut Meter) -> Outcome<bool>) -> Function {
    Function::new(name, move |values, meter| holds(values[0].items()?, values[1].items()?, meter).map(Value::Bool))
        .costing(cost)
        .global([list(A), list(A)], BOOL)
}

/// Compares each item of one list with each of the other, `TIMES` times.
const fn pairs<const TIMES: usize>() -> Cost {
    Cost::new(
        |values, meter| meter.charge((TIMES * size(&values[0])).saturating_mul(size(&values[1])).saturating_add(1)),
        |operands| Estimate::of(operands[0].max() * operands[1].max() * TIMES as u64 + 1),
    )
}

fn has_all(list: &List, wanted: &List, meter: &mut Meter) -> Outcome<bool> {
    any_is(false, list, wanted, meter).map(|is_missing| !is_missing)
}

/// Whether any of `candidates` is in `list`, or for `false`, is missing from it.
fn any_is(present: bool, list: &List, candidates: &List, meter: &mut Meter) -> Outcome<bool> {
    for candidate in candidates.iter() {
        meter.work(1)?;
        if contains(list, &candidate?, meter)? == present {
            return Ok(true);
        }
    }
    Ok(false)
}
