//! Conversions of what is innermost in a field's type.

use k8s_openapi::ByteString;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::util::intstr;

use super::Rule;
use super::layers::Layered;
use crate::{DateTime, IntOrString};

pub struct Converted;
pub struct Cloned;
pub struct Unboxed;
pub struct ClonedFromBox;
pub struct Listed;

/// Whatever has `From`, for a value that may be borrowed or boxed.
pub struct Any;

impl<T: From<V>, V> Rule<T, V, Converted> for Any {
    #[inline]
    fn convert(value: V) -> T {
        value.into()
    }
}

impl<T: From<V>, V: Clone> Rule<T, &V, Cloned> for Any {
    #[inline]
    fn convert(value: &V) -> T {
        value.clone().into()
    }
}

impl<T: From<V>, V> Rule<T, Box<V>, Unboxed> for Any {
    #[inline]
    fn convert(value: Box<V>) -> T {
        (*value).into()
    }
}

impl<T: From<V>, V: Clone> Rule<T, &Box<V>, ClonedFromBox> for Any {
    #[inline]
    fn convert(value: &Box<V>) -> T {
        V::clone(value).into()
    }
}

/// The scalars that [`Any`] cannot serve, at any depth: those that lack `From`, and those that have it both for a
/// string and for a reference to one.
pub struct Scalars;

impl Layered for Scalars {
    type Inner = Self;
}

macro_rules! converted {
    ($($ty:ty),*) => {$(
        impl<V: Into<$ty>> Rule<$ty, V, Converted> for Scalars {
            #[inline]
            fn convert(value: V) -> $ty {
                value.into()
            }
        }
    )*};
}

converted!(String, DateTime, IntOrString);

/// What a string or integer that is written out converts to, at any depth. No list or option has `From` for those.
pub struct Constants;

impl Layered for Constants {
    type Inner = Self;
}

impl<T: From<V>, V> Rule<T, V, Converted> for Constants {
    #[inline]
    fn convert(value: V) -> T {
        value.into()
    }
}

/// `From`, for the types of k8s-openapi that lack it.
pub trait Scalar<V> {
    fn of(value: V) -> Self;
}

impl<T: Scalar<V>, V> Rule<T, V, Listed> for Scalars {
    #[inline]
    fn convert(value: V) -> T {
        T::of(value)
    }
}

impl<T: Scalar<V>, V> Rule<T, V, Listed> for Constants {
    #[inline]
    fn convert(value: V) -> T {
        T::of(value)
    }
}

macro_rules! scalars {
    ($($ty:ty { $($($source:ty),* => |$value:ident| $made:expr;)* })*) => {$(
        $($(impl Scalar<$source> for $ty {
            #[inline]
            fn of($value: $source) -> Self {
                $made
            }
        })*)*

        impl<V: Clone> Scalar<&V> for $ty
        where
            Self: Scalar<V>,
        {
            #[inline]
            fn of(value: &V) -> Self {
                Self::of(value.clone())
            }
        }
    )*};
}

scalars! {
    Quantity {
        Self => |same| same;
        String => |text| Self(text);
        &str, i32, i64, u16, u32, u64, usize, f64, IntOrString => |amount| Self(amount.to_string());
    }
    intstr::IntOrString {
        Self => |same| same;
        &str => |text| Self::String(text.into());
        String => |text| Self::String(text);
        i32 => |integer| Self::Int(integer);
        u16 => |port| Self::Int(port.into());
    }
    ByteString {
        Self => |same| same;
        Vec<u8> => |bytes| Self(bytes);
        &str, String, &[u8] => |content| Self(content.into());
    }
}

impl<const N: usize> Scalar<[u8; N]> for ByteString {
    #[inline]
    fn of(bytes: [u8; N]) -> Self {
        Self(bytes.into())
    }
}
