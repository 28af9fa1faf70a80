//! What calls cost: the price when a rule runs, beside the estimate for a new CRD. These are the
//! costs that several functions share. The server's two answers often differ, and both are kept.

use crate::cel::estimate::{Entries, Size};
use crate::cel::types::{Kind, Type};
use crate::cel::value::Value;
use crate::cel::{Amount, Meter, Outcome, operators};

/// Going through this many characters costs 1.
const CHARACTERS_PER_UNIT: usize = 10;
/// A pattern is taken to have a part for this many characters.
const CHARACTERS_PER_PATTERN_PART: usize = 4;

/// Charges for a call. An argument that failed is null here.
pub(in crate::cel) type Price = fn(&[Value], &mut Meter) -> Outcome<()>;

#[derive(Clone, Copy)]
pub(in crate::cel) struct Cost {
    pub price: Price,
    /// The price where the last argument is a constant, if that differs.
    pub price_with_constant: Option<Price>,
    pub estimate: fn(&[Operand]) -> Estimate,
}

/// What is known of an argument before a rule runs.
pub(in crate::cel) struct Operand<'a> {
    pub ty: &'a Type<'a>,
    pub cost: Amount,
    pub size: Size,
    /// Known only for a list of the object.
    pub item_size: Size,
    pub entries: Option<Entries>,
    pub literal: Option<i64>,
}

/// The cost of a call without that of its arguments, and what is known of its result.
#[derive(Default)]
pub(in crate::cel) struct Estimate {
    pub cost: Amount,
    pub size: Option<Size>,
    pub entries: Option<Entries>,
}

impl Cost {
    pub const fn new(price: Price, estimate: fn(&[Operand]) -> Estimate) -> Self {
        Self { price, price_with_constant: None, estimate }
    }
}

impl Operand<'_> {
    pub fn max(&self) -> Amount {
        self.size.max.clone()
    }
}

impl Estimate {
    pub fn of(cost: impl Into<Amount>) -> Self {
        Self { cost: cost.into(), size: None, entries: None }
    }

    pub fn sized(cost: Amount, size: Size) -> Self {
        Self { cost, size: Some(size), entries: None }
    }

    /// Covers both of two overloads.
    pub fn either(self, other: Self) -> Self {
        let size = self.size.into_iter().chain(other.size).reduce(Size::either);
        Self { cost: self.cost.max(other.cost), size, entries: other.entries.or(self.entries) }
    }
}

/// The size that prices use.
pub(super) fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => characters(text),
        Value::Optional(Some(content)) => size(content),
        Value::Network(_) => super::network::bytes(value),
        _ => value.weight(),
    }
}

fn characters(text: &str) -> usize {
    // For short strings, this test is much quicker than counting.
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

pub(super) fn scan(characters: usize) -> usize {
    characters.div_ceil(CHARACTERS_PER_UNIT)
}

pub(super) fn scan_at_most(characters: Amount) -> Amount {
    characters.div_ceil(CHARACTERS_PER_UNIT as u64)
}

pub(super) fn search(characters: usize, pattern: usize) -> usize {
    scan(characters + 1).saturating_mul(pattern.div_ceil(CHARACTERS_PER_PATTERN_PART))
}

pub(super) fn pattern_parts(characters: Amount) -> Amount {
    characters.div_ceil(CHARACTERS_PER_PATTERN_PART as u64)
}

pub(in crate::cel) const FREE: Cost = Cost::new(|_, _| Ok(()), |_| Estimate::default());

pub(super) const UNIT: Cost = Cost::new(|_, meter| meter.charge(1), |_| Estimate::of(1));

/// Goes through the first argument.
pub(super) const SCAN: Cost = Cost::new(
    |values, meter| meter.charge(scan(size(&values[0]))),
    |operands| Estimate::of(scan_at_most(operands[0].max())),
);

/// Goes through the first argument, for a result of its size.
pub(super) const COPY: Cost =
    Cost::new(SCAN.price, |operands| Estimate::sized(scan_at_most(operands[0].max()), operands[0].size.clone()));

/// Goes through the first argument twice.
pub(super) const DOUBLE_SCAN: Cost = Cost::new(
    |values, meter| meter.charge(scan(2 * size(&values[0]))),
    |operands| Estimate::of(scan_at_most(operands[0].max() * 2)),
);

/// Goes through the smaller of two arguments.
pub(super) const COMPARISON: Cost = Cost::new(
    |values, meter| meter.charge(scan(smaller_size(&values[0], &values[1]))),
    |operands| Estimate::of(scan_at_most(operands[0].max().min(operands[1].max()))),
);

/// Goes through a string, or through all that a list holds.
pub(super) const TRAVERSAL: Cost = Cost::new(
    |values, meter| traverse(&values[0], meter),
    |operands| {
        let whole = &operands[0];
        Estimate::of(match whole.ty.parameters.first().map(|items| items.kind) {
            Some(Kind::String | Kind::Bytes) => whole.max() * (scan_at_most(whole.item_size.max.clone()) + 1),
            Some(_) => whole.max(),
            None => scan_at_most(whole.max()),
        })
    },
);

/// As near as the price needs it, and without counting the characters of a long string beside a short one.
fn smaller_size(left: &Value, right: &Value) -> usize {
    match (left, right) {
        (Value::String(left), Value::String(right)) if left.len().min(right.len()) <= CHARACTERS_PER_UNIT => {
            left.len().min(right.len())
        }
        (Value::Optional(Some(content)), other) | (other, Value::Optional(Some(content))) => {
            smaller_size(content, other)
        }
        (Value::String(text), other) | (other, Value::String(text)) if other.weight() <= text.len() => {
            let most = size(other);
            text.chars().take(most).count()
        }
        _ => size(left).min(size(right)),
    }
}

/// Unlike the other prices, this one counts bytes, and rounds each string down.
fn traverse(value: &Value, meter: &mut Meter) -> Outcome<()> {
    match value {
        Value::String(_) | Value::Bytes(_) => meter.charge(value.weight() / CHARACTERS_PER_UNIT),
        Value::List(_) | Value::Object(_) | Value::Map(_) => {
            meter.work(1)?;
            operators::entries(value)?.try_for_each(|(key, item)| {
                if !matches!(value, Value::List(_)) {
                    traverse(&key, meter)?;
                }
                traverse(&item.unwrap_or(Value::Null), meter)
            })
        }
        _ => meter.charge(1),
    }
}
