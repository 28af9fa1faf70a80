//! The operators.

use std::cmp::Ordering;

use cel::common::ast::operators as names;

use super::cost::{self, COMPARISON, Cost, Estimate, FREE, Operand, scan, scan_at_most, size};
use super::{A, B, Body, Function, Run};
use crate::cel::equality::equal;
use crate::cel::estimate::{Entries, Size};
use crate::cel::expr::Access;
use crate::cel::library::Arithmetic;
use crate::cel::operators::{self, overflow, unless_mismatched};
use crate::cel::types::{BOOL, BYTES, DOUBLE, DURATION, INT, Kind, ORDERED, STRING, TIMESTAMP, Type, UINT};
use crate::cel::types::{list, map, optional};
use crate::cel::value::Value;
use crate::cel::{Amount, Meter, Outcome};

const NUMBERS: [Type; 3] = [INT, UINT, DOUBLE];
/// What the server takes for the length of a named format.
const FORMAT_CHARACTERS: u64 = 64;

pub(super) fn all() -> Vec<Function> {
    let logic = |name, decided_by| Function::with_body(name, Body::Logic { decided_by }).costing(FREE);
    vec![
        logic(names::LOGICAL_AND, false).global([BOOL, BOOL], BOOL),
        logic(names::LOGICAL_OR, true).global([BOOL, BOOL], BOOL),
        operator(names::LOGICAL_NOT, |values, _| Ok(Value::Bool(!values[0].bool()?))).global([BOOL], BOOL),
        Function::with_body(names::CONDITIONAL, Body::Conditional).costing(CHOICE).global([BOOL, A, A], A),
        operator(names::EQUALS, |values, meter| equal(&values[0], &values[1], meter).map(Value::Bool))
            .costing(EQUALITY)
            .global([A, A], BOOL),
        operator(names::NOT_EQUALS, unequal).costing(COMPARISON).global([A, A], BOOL),
        ordering(names::LESS, Ordering::is_lt),
        ordering(names::LESS_EQUALS, Ordering::is_le),
        ordering(names::GREATER, Ordering::is_gt),
        ordering(names::GREATER_EQUALS, Ordering::is_ge),
        arithmetic(names::ADD, Arithmetic::Add, [INT, UINT, DOUBLE, DURATION])
            .global([TIMESTAMP, DURATION], TIMESTAMP)
            .global([DURATION, TIMESTAMP], TIMESTAMP)
            .for_each([STRING, BYTES], |it, ty| it.global([ty.clone(), ty.clone()], ty).which_costs(CONCATENATION))
            .global([list(A), list(A)], list(A))
            .which_costs(Cost::new(cost::UNIT.price, |operands| joined(1.into(), operands))),
        arithmetic(names::SUBSTRACT, Arithmetic::Subtract, [INT, UINT, DOUBLE, DURATION])
            .global([TIMESTAMP, DURATION], TIMESTAMP)
            .global([TIMESTAMP, TIMESTAMP], DURATION),
        arithmetic(names::MULTIPLY, Arithmetic::Multiply, NUMBERS),
        arithmetic(names::DIVIDE, Arithmetic::Divide, NUMBERS),
        arithmetic(names::MODULO, Arithmetic::Remainder, [INT, UINT]),
        operator(names::NEGATE, negate).global([INT], INT).global([DOUBLE], DOUBLE),
        operator(names::IN, is_in).global([A, list(A)], BOOL).which_costs(MEMBERSHIP).global([A, map(A, B)], BOOL),
        index(names::INDEX, Access::Plain, A),
        index(names::OPT_INDEX, Access::Optional, optional(A)),
    ]
}

fn operator(name: &'static str, run: impl Run) -> Function {
    Function::with_body(name, Body::Operator(Box::new(run)))
}

fn ordering(name: &'static str, holds: fn(Ordering) -> bool) -> Function {
    let compare = operator(name, move |values, meter| {
        operators::order(&values[0], &values[1], meter).map(|order| Value::Bool(holds(order)))
    });
    compare.for_each(ORDERED, |it, left| match left.kind {
        Kind::Int | Kind::Uint | Kind::Double => {
            it.for_each(NUMBERS, |it, right| it.global([left.clone(), right], BOOL))
        }
        Kind::String | Kind::Bytes => it.global([left.clone(), left], BOOL).which_costs(COMPARISON),
        _ => it.global([left.clone(), left], BOOL),
    })
}

/// With an overload for two operands of each of `types`.
fn arithmetic(name: &'static str, kind: Arithmetic, types: impl IntoIterator<Item = Type<'static>>) -> Function {
    operator(name, move |values, meter| operators::arithmetic(kind, &values[0], &values[1], meter))
        .for_each(types, |it, ty| it.global([ty.clone(), ty.clone()], ty))
}

fn index(name: &'static str, access: Access, result: Type<'static>) -> Function {
    Function::with_body(name, Body::Index(access)).for_each([(list(A), INT), (map(B, A), B)], |it, (owner, key)| {
        it.global([owner.clone(), key.clone()], result.clone()).global([optional(owner), key], optional(A))
    })
}

fn unequal<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    unless_mismatched(equal(&values[0], &values[1], meter), false).map(|is_equal| Value::Bool(!is_equal))
}

fn negate<'a>(values: &[Value<'a>], _: &mut Meter) -> Outcome<Value<'a>> {
    match &values[0] {
        Value::Double(number) => Ok(Value::Double(-number)),
        Value::Duration(duration) => Ok(Value::Duration(-*duration)),
        other => other.int()?.checked_neg().map(Value::Int).ok_or_else(overflow),
    }
}

fn is_in<'a>(values: &[Value<'a>], meter: &mut Meter) -> Outcome<Value<'a>> {
    Ok(Value::Bool(match &values[1] {
        map @ (Value::Object(_) | Value::Map(_)) => operators::index(map, &values[0], meter)?.is_some(),
        other => operators::contains(other.items()?, &values[0], meter)?,
    }))
}

const CHOICE: Cost = Cost::new(FREE.price, |operands| Estimate {
    cost: 0.into(),
    size: Some(operands[1].size.clone().either(operands[2].size.clone())),
    entries: Entries::either(&operands[1].entries, &operands[2].entries),
});

/// Kubernetes prices `==` on its own types, but not `!=`.
const EQUALITY: Cost = Cost::new(
    |values, meter| match values[0] {
        Value::Url(_) | Value::Quantity(_) | Value::Semver(_) | Value::Format(_) | Value::Network(_) => meter.charge(1),
        _ => (COMPARISON.price)(values, meter),
    },
    |operands| match operands[0].ty.kind {
        kind if kind != operands[1].ty.kind => (COMPARISON.estimate)(operands),
        Kind::Ip | Kind::Cidr | Kind::Quantity | Kind::Semver => Estimate::of(1),
        Kind::Format => Estimate::of(scan_at_most(FORMAT_CHARACTERS.into())),
        Kind::Url if operands[1].size.max.value == u64::MAX => Estimate::of(1),
        Kind::Url => Estimate::of(scan_at_most(operands[1].max())),
        _ => (COMPARISON.estimate)(operands),
    },
);

const CONCATENATION: Cost = Cost::new(
    |values, meter| meter.charge(scan(size(&values[0]) + size(&values[1]))),
    |operands| joined(scan_at_most(operands[0].max() + operands[1].max()), operands),
);

fn joined(cost: Amount, operands: &[Operand]) -> Estimate {
    let (left, right) = (&operands[0], &operands[1]);
    let size = Size { min: left.size.min.saturating_add(right.size.min), max: left.max() + right.max() };
    Estimate { cost, size: Some(size), entries: Entries::either(&left.entries, &right.entries) }
}

/// The server turns a constant list of plain values into a set, which is free to search.
const MEMBERSHIP: Cost = Cost {
    price: |values, meter| meter.charge(size(&values[1])),
    price_with_constant: Some(|values, meter| match values[1].items()?.get(0).transpose()? {
        Some(Value::Bool(_) | Value::Int(_) | Value::Uint(_) | Value::Double(_) | Value::String(_)) => Ok(()),
        _ => meter.charge(size(&values[1])),
    }),
    estimate: |operands| Estimate::of(operands[1].max()),
};
