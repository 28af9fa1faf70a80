//! Upper bounds that remember why they are as large as they are.

use std::collections::BTreeSet;
use std::iter::Sum;
use std::ops::{Add, Mul};

/// A term of a sum that is this many times smaller than another is no cause of the sum.
const NEGLIGIBLE: u64 = 100;

/// A cost, a size or a count. Its arithmetic saturates.
#[derive(Clone, Default)]
pub(crate) struct Amount {
    pub value: u64,
    pub causes: BTreeSet<Cause>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// A field lacks a keyword such as `maxItems`, so it counts as large as a request can be.
    Missing { field: String, keyword: &'static str },
    /// A field has that keyword.
    Declared { field: String, keyword: &'static str },
    /// Such as `metadata.name`, whose own schema counts only if the resource declares all its like.
    Standard { field: String },
    /// A value, described here, that the server takes to be endless.
    Unknown(String),
}

impl Amount {
    pub fn caused(value: u64, cause: Cause) -> Self {
        Self { value, causes: BTreeSet::from([cause]) }
    }

    pub fn div_ceil(self, divisor: u64) -> Self {
        Self { value: self.value.div_ceil(divisor), ..self }
    }

    pub fn saturating_sub(self, less: u64) -> Self {
        Self { value: self.value.saturating_sub(less), ..self }
    }

    pub fn min(self, other: Self) -> Self {
        if other.value < self.value { other } else { self }
    }

    pub fn max(self, other: Self) -> Self {
        Self { value: self.value.max(other.value), ..self + other }
    }
}

impl From<u64> for Amount {
    fn from(value: u64) -> Self {
        Self { value, causes: BTreeSet::new() }
    }
}

impl<T: Into<Self>> Add<T> for Amount {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let terms = [self, other.into()];
        let value = terms[0].value.saturating_add(terms[1].value);
        let large = terms.into_iter().filter(|term| term.value >= value / NEGLIGIBLE);
        Self { value, causes: large.flat_map(|term| term.causes).collect() }
    }
}

impl<T: Into<Self>> Mul<T> for Amount {
    type Output = Self;

    fn mul(mut self, other: T) -> Self {
        let other = other.into();
        self.causes.extend(other.causes);
        Self { value: self.value.saturating_mul(other.value), ..self }
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Self::add)
    }
}

/// The number of a value's characters, bytes, items or entries.
#[derive(Clone)]
pub(in crate::cel) struct Size {
    pub min: u64,
    pub max: Amount,
}

impl Size {
    pub fn exactly(count: usize) -> Self {
        Self { min: count as u64, max: (count as u64).into() }
    }

    pub fn up_to(max: Amount) -> Self {
        Self { min: 0, max }
    }

    pub fn unknown(what: String) -> Self {
        Self::up_to(Amount::caused(u64::MAX, Cause::Unknown(what)))
    }

    pub fn either(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// The sizes within a list or a map that the expression builds.
#[derive(Clone)]
pub(in crate::cel) struct Entries {
    pub is_list: bool,
    pub key: Size,
    pub value: Size,
}

impl Entries {
    pub fn of_list(value: Size) -> Self {
        Self { is_list: true, key: Size::exactly(1), value }
    }

    /// Known only if both are.
    pub fn either(own: &Option<Self>, other: &Option<Self>) -> Option<Self> {
        let (own, other) = own.clone().zip(other.clone())?;
        Some(Self { is_list: own.is_list, key: own.key.either(other.key), value: own.value.either(other.value) })
    }
}
