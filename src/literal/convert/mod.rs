//! Turns the value of an expression into that of its field, by the first rule that fits.

mod layers;
mod leaves;

use std::marker::PhantomData;
use std::ops::Deref;

use self::layers::Within;
use self::leaves::Any;
pub(super) use self::leaves::{Constants, Scalar, Scalars};
use super::free_form::OptionalJson;

/// Makes a `Field` of a `Value`. The compiler works out the `Way`, which keeps the impls of one rule apart.
pub trait Rule<Field, Value, Way> {
    fn convert(value: Value) -> Field;
}

/// The try of rule `R`. It dereferences to that of the next rule.
pub struct Attempt<Field, Value, R>(PhantomData<(Field, Value, R)>);

macro_rules! in_order {
    ($last:ty) => {};
    ($rule:ty, $next:ty $(, $later:ty)*) => {
        impl<Field, Value> Deref for Attempt<Field, Value, $rule> {
            type Target = Attempt<Field, Value, $next>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &Attempt(PhantomData)
            }
        }

        in_order!($next $(, $later)*);
    };
}

// The first three take the field's own type, as a setter does, so that `None`, `.into()` and `.collect()` infer.
// `Any` takes whatever has `From`, lists and options too, so each depth needs a try of its own.
in_order!(
    Boxed,
    Optional,
    Same,
    OptionalJson,
    Scalars,
    Any,
    Within<Any>,
    Within<Within<Any>>,
    Within<Within<Within<Any>>>,
    Optionals,
    Iterated<Scalars>,
    Iterated<Within<Any>>,
    Iterated<Within<Within<Any>>>,
    Mismatch
);

pub trait Field: Sized {
    /// Starts with the first rule.
    #[inline]
    #[doc(hidden)]
    fn __from<Value>(&self, _: &Value) -> Attempt<Self, Value, Boxed> {
        Attempt(PhantomData)
    }
}

impl<T> Field for T {}

pub trait Convert<Field, Value, Way> {
    fn __convert(&self, value: Value) -> Field;
}

impl<Field, Value, Way, R: Rule<Field, Value, Way>> Convert<Field, Value, Way> for Attempt<Field, Value, R> {
    #[inline]
    fn __convert(&self, value: Value) -> Field {
        R::convert(value)
    }
}

pub struct Boxed;

impl<T> Rule<Option<Box<T>>, T, ()> for Boxed {
    #[inline]
    fn convert(value: T) -> Option<Box<T>> {
        Some(Box::new(value))
    }
}

pub struct Optional;

impl<T> Rule<Option<T>, T, ()> for Optional {
    #[inline]
    fn convert(value: T) -> Option<T> {
        Some(value)
    }
}

pub struct Same;

impl<T> Rule<T, T, ()> for Same {
    #[inline]
    fn convert(value: T) -> T {
        value
    }
}

/// Rule `R`, for the iterator of any other `IntoIterator`.
pub struct Iterated<R>(PhantomData<R>);

impl<R: Rule<Field, Value::IntoIter, Way>, Field, Value: IntoIterator, Way> Rule<Field, Value, Way> for Iterated<R> {
    #[inline]
    fn convert(value: Value) -> Field {
        R::convert(value.into_iter())
    }
}

/// Refuses an `Option` or a `Result` that has not fitted so far, which [`Iterated`] would take for a list.
pub struct Optionals;

/// Refuses all that is left.
pub struct Mismatch;

macro_rules! refusals {
    ($([$($generics:tt)*] $value:ty, $rule:ty;)*) => {$(
        impl<$($generics)*, Field> Attempt<Field, $value, $rule> {
            /// Gives the value as it is, so that the error is the compiler's own for an assignment of the wrong type.
            pub fn __convert(&self, value: $value) -> $value {
                value
            }
        }
    )*};
}

refusals! {
    [T] Option<T>, Optionals;
    ['a, T] &'a Option<T>, Optionals;
    [T, E] Result<T, E>, Optionals;
    ['a, T, E] &'a Result<T, E>, Optionals;
    [Value] Value, Mismatch;
}
