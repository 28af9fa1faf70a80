//! Equality, order and hash of every generated struct. All three are those of its JSON.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde_json::{Number, Value};

use super::metadata_extras::with_extras;
use super::write::whole;
use super::{JsonEntries, ListView, METADATA, Struct, View, erase};
use crate::IntOrString;

/// Completes `==` once the typed fields are compared. Usually that was all.
#[inline]
pub fn equal<T: Struct>(one: &T, other: &T, have_equal_fields: bool) -> bool {
    let (table, unknown) = one.parts();
    if unknown.is_untouched()
        && other.parts().1.is_untouched()
        && (have_equal_fields || !table.traits.has_inexact_equality)
    {
        return have_equal_fields;
    }
    have_equal_json(erase::shared(one), erase::shared(other), have_equal_fields)
}

/// `==` of nested structs. Never inlined, so that a program compiles that of each struct once, and in small pieces.
#[inline(never)]
pub(super) fn are_equal<T: PartialEq>(one: &T, other: &T) -> bool {
    *one == *other
}

/// The same for lists of them.
#[inline(never)]
pub fn are_lists_equal<T: PartialEq>(one: &Vec<T>, other: &Vec<T>) -> bool {
    let (one, other, mut index) = (one.as_slice(), other.as_slice(), 0);
    if one.len() != other.len() {
        return false;
    }
    while index < one.len() && one[index] == other[index] {
        index += 1;
    }
    index == one.len()
}

fn have_equal_json(one: &dyn Struct, other: &dyn Struct, have_equal_fields: bool) -> bool {
    if have_equal_fields && one.parts().1 == other.parts().1 {
        return true;
    }
    let has_other_spellings = |value: &dyn Struct| {
        let (table, unknown) = value.parts();
        let meets_a_field = || unknown.has_missing() || table.keys.iter().any(|key| unknown.contains_key(*key));
        table.traits.has_inexact_equality || (!unknown.is_untouched() && meets_a_field())
    };
    (has_other_spellings(one) || has_other_spellings(other)) && order(one, other).is_eq()
}

/// The order of two structs.
pub fn order(one: &dyn Struct, other: &dyn Struct) -> Ordering {
    compare(View::Struct(one), View::Struct(other))
}

/// Hashes a struct.
pub fn hash(value: &dyn Struct, hasher: &mut dyn Hasher) {
    hash_json(View::Struct(value), hasher);
}

pub(crate) fn hash_json(value: View<'_>, mut hasher: &mut dyn Hasher) {
    with_json(value, &mut |json| {
        json.rank().hash(&mut hasher);
        match json {
            Json::Null | Json::NotFinite(_) => {}
            Json::Bool(value) => value.hash(&mut hasher),
            // The sum makes one of the two zeros.
            Json::Number(number) => number.as_f64().map(|float| (float + 0.0).to_bits()).hash(&mut hasher),
            Json::Text(text) => text.hash(&mut hasher),
            Json::List(list) => {
                list.items().for_each(|item| hash_json(item, hasher));
                hasher.write_u8(u8::MAX);
            }
            Json::Map(entries) => {
                entries.len().hash(&mut hasher);
                for (key, value) in entries {
                    key.hash(&mut hasher);
                    hash_json(*value, hasher);
                }
            }
        }
    });
}

/// Maps go key by key with an absent key first, which is the order that `#[derive(Ord)]` gives to options.
pub(crate) fn compare(one: View<'_>, other: View<'_>) -> Ordering {
    match (one, other) {
        (View::Text(one), View::Text(other)) => one.cmp(other),
        (View::Struct(one), View::Struct(other)) if let Some(order) = compare_fields(one, other) => order,
        _ => compare_json(one, other),
    }
}

/// The short way, for two structs of one type whose JSON is just their typed fields. Their table has the keys in order.
fn compare_fields(one: &dyn Struct, other: &dyn Struct) -> Option<Ordering> {
    let ((table, unknown), (other_table, other_unknown)) = (one.parts(), other.parts());
    let is_plain = table.traits.header.is_none() && unknown.is_untouched() && other_unknown.is_untouched();
    if !is_plain || !std::ptr::eq(table, other_table) {
        return None;
    }
    debug_assert!(table.keys.is_sorted(), "{table:?}");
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

/// A value as JSON sees it.
enum Json<'a> {
    Null,
    Bool(bool),
    Number(Number),
    /// A NaN or an infinity, which cannot be written and yet must equal itself.
    NotFinite(u8),
    Text(&'a str),
    List(&'a dyn ListView),
    /// Sorted by key.
    Map(Vec<(&'a str, View<'a>)>),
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

/// By callback, since some values have to be written out first.
fn with_json<R>(value: View<'_>, visit: &mut dyn FnMut(&Json<'_>) -> R) -> R {
    let whole_metadata = OnceCell::new();
    let mut entries = Vec::new();
    match value {
        View::Time(_) | View::Replacement(_) | View::Packed(_) => {
            return with_json(View::Json(&value.to_json()), visit);
        }
        View::Struct(value) => {
            let json = JsonEntries::of(value);
            let typed = json.keyed().map(|(key, value)| match json.metadata_extras {
                Some(extras) if key == METADATA => {
                    (key, View::Json(whole_metadata.get_or_init(|| with_extras(value, extras))))
                }
                _ => (key, value),
            });
            let header = value.parts().0.traits.header.into_iter().flat_map(|header| header.entries());
            entries.extend(header.map(|(key, text)| (key, View::Text(text))).chain(typed));
            entries.extend(json.untyped.iter().map(|&(key, value)| (key, View::Json(value))));
        }
        View::Map(map) => map.each(&mut |key, value| entries.push((key, value))),
        View::Json(Value::Object(map)) => return with_json(View::Map(map), visit),
        View::Nullable(value) => return with_json(value.get().unwrap_or(View::Json(&Value::Null)), visit),
        View::Json(Value::Null) => return visit(&Json::Null),
        View::Bool(value) | View::Json(&Value::Bool(value)) => return visit(&Json::Bool(value)),
        View::Integer(value) | View::IntOrString(&IntOrString::Int(value)) => {
            return visit(&Json::Number(value.into()));
        }
        View::Json(Value::Number(number)) => return visit(&Json::Number(number.clone())),
        View::Number(float) => {
            let number = whole(float).map(Number::from).or_else(|| Number::from_f64(float));
            return visit(
                &number.map_or(Json::NotFinite(u8::from(float < 0.0) + u8::from(!float.is_nan())), Json::Number),
            );
        }
        View::List(list) => return visit(&Json::List(list)),
        View::Json(Value::Array(items)) => return visit(&Json::List(items)),
        View::Text(_) | View::TypedText(_) | View::IntOrString(_) | View::Json(Value::String(_)) => {
            return visit(&Json::Text(value.as_str().unwrap_or_default()));
        }
    }
    entries.sort_unstable_by_key(|&(key, _)| key);
    visit(&Json::Map(entries))
}
