use std::cmp::Ordering;

use serde_json::Number;

use super::json::{Json, plain_table, with_json};
use crate::walk::{Sink, Struct, View, erase};

/// The order of two structs.
pub(crate) fn order(one: &dyn Struct, other: &dyn Struct) -> Ordering {
    compare(View::Struct(one), View::Struct(other))
}

/// The order of two structs of a known type, which hand over their fields in turn. It is nearly as quick as a derive.
pub struct FieldOrder {
    decided: Option<Ordering>,
}

impl FieldOrder {
    /// Decides at once if the fields are not all that there is to compare.
    #[inline]
    pub fn of<T: Struct>(one: &T, other: &T) -> Self {
        let are_plain = plain_table(one).is_some() && plain_table(other).is_some();
        Self { decided: if are_plain { None } else { Some(order(erase::shared(one), erase::shared(other))) } }
    }

    /// Compares the next field, unless an earlier one differed.
    #[inline]
    pub fn field<'a, T>(self, show: impl Fn(&'a T, usize, &mut dyn Sink<'a>), one: &'a T, other: &'a T) -> Self {
        if self.decided.is_some() {
            return self;
        }
        let (mut one_view, mut other_view) = (None, None);
        show(one, 0, &mut one_view);
        show(other, 0, &mut other_view);
        let order = match (one_view, other_view) {
            (Some(one), Some(other)) => compare(one, other),
            (one, other) => one.is_some().cmp(&other.is_some()),
        };
        Self { decided: order.is_ne().then_some(order) }
    }

    /// The order, once all fields were given.
    #[inline]
    pub fn finish(self) -> Ordering {
        self.decided.unwrap_or(Ordering::Equal)
    }
}

impl<'a> Sink<'a> for Option<View<'a>> {
    #[inline]
    fn field(&mut self, _: usize, value: View<'a>) {
        *self = Some(value);
    }
}

/// Maps go key by key with an absent key first, which is the order that `#[derive(Ord)]` gives to options.
// Always inlined, so that `FieldOrder` is left with only the arm for each field's type.
#[inline(always)]
pub(crate) fn compare(one: View<'_>, other: View<'_>) -> Ordering {
    match (one, other) {
        (View::Text(one), View::Text(other)) => one.cmp(other),
        (View::TypedText(one), View::TypedText(other)) => one.as_ref().cmp(other.as_ref()),
        (View::Integer(one), View::Integer(other)) => one.cmp(&other),
        (View::Struct(ours), View::Struct(theirs)) => {
            compare_fields(ours, theirs).unwrap_or_else(|| compare_json(one, other))
        }
        _ => compare_json(one, other),
    }
}

/// The short way, for two plain structs of one type.
fn compare_fields(one: &dyn Struct, other: &dyn Struct) -> Option<Ordering> {
    if !std::ptr::eq(plain_table(one)?, plain_table(other)?) {
        return None;
    }
    let mut fields = Vec::with_capacity(16);
    one.show(&mut fields);
    let middle = fields.len();
    other.show(&mut fields);
    Some(compare_entries(&fields[..middle], &fields[middle..]))
}

fn compare_entries<K: Ord>(one: &[(K, View<'_>)], other: &[(K, View<'_>)]) -> Ordering {
    first_difference(one.iter(), other.iter(), |one, other| other.0.cmp(&one.0).then_with(|| compare(one.1, other.1)))
}

fn compare_json(one: View<'_>, other: View<'_>) -> Ordering {
    with_json(one, &mut |one| {
        with_json(other, &mut |other| match (one, other) {
            (Json::Bool(one), Json::Bool(other)) => one.cmp(other),
            (Json::Number(one), Json::Number(other)) => compare_numbers(one, other),
            (Json::Text(one), Json::Text(other)) => one.cmp(other),
            (Json::List(one), Json::List(other)) => first_difference(one.items(), other.items(), compare),
            (Json::Map(one), Json::Map(other)) => compare_entries(one, other),
            _ => one.rank().cmp(&other.rank()),
        })
    })
}

fn first_difference<A, B>(
    mut one: impl Iterator<Item = A>,
    mut other: impl Iterator<Item = B>,
    compare: impl Fn(A, B) -> Ordering,
) -> Ordering {
    loop {
        match (one.next(), other.next()) {
            (Some(one), Some(other)) => match compare(one, other) {
                Ordering::Equal => {}
                difference => return difference,
            },
            (one, other) => return one.is_some().cmp(&other.is_some()),
        }
    }
}

/// By value, and then by spelling, since `Value` tells `1` from `1.0`.
fn compare_numbers(one: &Number, other: &Number) -> Ordering {
    if one == other {
        return Ordering::Equal;
    }
    let by_value = one.as_f64().partial_cmp(&other.as_f64()).unwrap_or(Ordering::Equal);
    by_value.then_with(|| one.as_i128().cmp(&other.as_i128())).then_with(|| one.to_string().cmp(&other.to_string()))
}

impl Json<'_> {
    fn rank(&self) -> (u8, u8) {
        match *self {
            Json::Null => (0, 0),
            Json::Bool(_) => (1, 0),
            Json::Number(_) => (2, 0),
            Json::NotFinite(which) => (3, which),
            Json::Text(_) => (4, 0),
            Json::List(_) => (5, 0),
            Json::Map(_) => (6, 0),
        }
    }
}
