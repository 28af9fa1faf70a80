use super::order;
use crate::walk::{Struct, erase};

/// Completes `==` once the typed fields are compared. Usually that was all.
#[inline]
pub fn equal<T: Struct>(one: &T, other: &T, have_equal_fields: bool) -> bool {
    let (table, unknown) = one.parts();
    if unknown.is_untouched()
        && other.parts().1.is_untouched()
        && (have_equal_fields || !table.flags.has_inexact_equality)
    {
        return have_equal_fields;
    }
    have_equal_json(erase::shared(one), erase::shared(other), have_equal_fields)
}

/// `==` of nested structs. Never inlined, so that a program compiles that of each struct once, and in small pieces.
#[inline(never)]
pub fn are_equal<T: PartialEq>(one: &T, other: &T) -> bool {
    *one == *other
}

/// `==` of lists of structs, which is never inlined either.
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
        table.flags.has_inexact_equality || (!unknown.is_untouched() && meets_a_field())
    };
    (has_other_spellings(one) || has_other_spellings(other)) && order(one, other).is_eq()
}
