//! A string or an integer that is written out. Unlike an expression's, its text is known to the macro.
//!
//! Each method is called on a reference to the field, of which only the type matters, and gives the field's value.

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::util::intstr;
use serde_json::Value;

use super::convert::{Constants, Rule};
use crate::IntOrString;
use crate::walk::OpenEnum;

/// An enum whose schema lists this string. The generator implements it.
#[doc(hidden)]
pub trait ListsValue<Text> {}

/// A generated enum, which may be optional.
pub trait EnumField {
    type Enum;

    fn of(text: &'static str) -> Self;
}

impl<E: OpenEnum + From<&'static str>> EnumField for E {
    type Enum = E;

    #[inline]
    fn of(text: &'static str) -> Self {
        text.into()
    }
}

impl<E: OpenEnum + From<&'static str>> EnumField for Option<E> {
    type Enum = E;

    #[inline]
    fn of(text: &'static str) -> Self {
        Some(text.into())
    }
}

/// `Text` is still unknown when the method is chosen, so an enum cannot fall through to [`OtherText`].
pub trait Choose<Text> {
    fn __text(&self, _: Text, text: &'static str) -> Self;
}

impl<Field: EnumField<Enum: ListsValue<Text>>, Text> Choose<Text> for Field {
    #[inline]
    fn __text(&self, _: Text, text: &'static str) -> Self {
        Self::of(text)
    }
}

/// Most fields are these, for which [`OtherText`] would have the compiler search the rules again and again.
macro_rules! texts {
    ($($field:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<Text> Choose<Text> for $field {
            #[inline]
            fn __text(&self, _: Text, text: &'static str) -> Self {
                String::from(text).into()
            }
        }
    )*};
}

texts!(String, Option<String>);

/// Each field takes one type of integer, so that the compiler checks the literal's range against that.
pub trait Integer<Field, Written> {
    fn __integer(self, integer: Written) -> Field;
}

macro_rules! integers {
    ($($field:ty: $written:ty => $convert:expr;)*) => {$(
        impl Integer<$field, $written> for &$field {
            #[inline]
            fn __integer(self, integer: $written) -> $field {
                $convert(integer)
            }
        }

        impl Integer<Option<$field>, $written> for &Option<$field> {
            #[inline]
            fn __integer(self, integer: $written) -> Option<$field> {
                Some($convert(integer))
            }
        }
    )*};
    ($($own:ty)*) => {
        integers!($($own: $own => std::convert::identity;)*);
    };
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
integers! {
    f32: i32 => |integer| integer as f32;
    f64: i64 => |integer| integer as f64;
    IntOrString: i64 => IntOrString::Int;
    intstr::IntOrString: i32 => intstr::IntOrString::Int;
    Quantity: i64 => |integer: i64| Quantity(integer.to_string());
    Value: i64 => Value::from;
}

/// Any other type that converts from a string.
pub trait OtherText<Field, Way> {
    fn __text<Text>(&self, _: Text, text: &'static str) -> Field;
}

impl<Field, Way> OtherText<Field, Way> for &Field
where
    Constants: Rule<Field, &'static str, Way>,
{
    #[inline]
    fn __text<Text>(&self, _: Text, text: &'static str) -> Field {
        Constants::convert(text)
    }
}

/// Any other type that converts from an integer.
pub trait OtherInteger<Field, Way> {
    fn __integer(&self, integer: i32) -> Field;
}

impl<Field, Way> OtherInteger<Field, Way> for &Field
where
    Constants: Rule<Field, i32, Way>,
{
    #[inline]
    fn __integer(&self, integer: i32) -> Field {
        Constants::convert(integer)
    }
}

/// Gives the constant as it is, so that the error is the compiler's own for an assignment of the wrong type.
pub trait WrongConstant {
    fn __text<Text>(&mut self, _: Text, text: &'static str) -> &'static str {
        text
    }

    fn __integer(&mut self, integer: i64) -> i64 {
        integer
    }
}

impl<Field> WrongConstant for &Field {}
