use std::fmt;
use std::num::TryFromIntError;

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::util::intstr;
use serde::de::{Deserialize, Deserializer};
use serde::{Serialize, Serializer};

/// An `x-kubernetes-int-or-string` value, such as a port or a quantity. It keeps which of the two it
/// is, and unlike k8s-openapi's it holds every integer that the server accepts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum IntOrString {
    /// Written as a JSON number.
    Int(i64),
    /// Written as a JSON string.
    String(String),
}

impl IntOrString {
    /// The integer, if it is one. The string `"80"` is not.
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Int(integer) => Some(*integer),
            Self::String(_) => None,
        }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Int(_) => None,
            Self::String(text) => Some(text),
        }
    }
}

impl Default for IntOrString {
    fn default() -> Self {
        Self::Int(0)
    }
}

impl fmt::Display for IntOrString {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(integer) => integer.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}

macro_rules! wrap {
    ($variant:ident: $($ty:ty),*) => {$(
        impl From<$ty> for IntOrString {
            fn from(value: $ty) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

wrap!(Int: i32, i64, u16, u32);
wrap!(String: &str, &String, String);

impl From<Quantity> for IntOrString {
    fn from(quantity: Quantity) -> Self {
        Self::String(quantity.0)
    }
}

impl From<IntOrString> for Quantity {
    fn from(value: IntOrString) -> Self {
        Self(value.to_string())
    }
}

impl From<intstr::IntOrString> for IntOrString {
    fn from(value: intstr::IntOrString) -> Self {
        match value {
            intstr::IntOrString::Int(integer) => integer.into(),
            intstr::IntOrString::String(text) => text.into(),
        }
    }
}

/// Fails for an integer beyond 32 bits.
impl TryFrom<IntOrString> for intstr::IntOrString {
    type Error = TryFromIntError;

    fn try_from(value: IntOrString) -> Result<Self, Self::Error> {
        match value {
            IntOrString::Int(integer) => integer.try_into().map(Self::Int),
            IntOrString::String(text) => Ok(Self::String(text)),
        }
    }
}

impl Serialize for IntOrString {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Int(integer) => serializer.serialize_i64(*integer),
            Self::String(text) => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for IntOrString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::walk::deserialize(deserializer)
    }
}
