//! Fields that hold any JSON.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{CustomResourceSubresourceStatus, JSON};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::FieldsV1;
use k8s_openapi::apimachinery::pkg::runtime::RawExtension;
use serde::Serialize;
use serde_json::Value;

use super::collection::{List, Map};
use super::convert::{Rule, Scalar, Scalars};
use super::items::Opened;
use super::null::{FreeFormField, NullItem};
use super::structure::{QuotedKeys, Requires};

/// A `Value`, or one of k8s-openapi's wrappers around one.
pub trait FreeForm: From<Value> {}

/// As `json!` does, this panics on what JSON cannot hold, such as a map whose keys are structs.
fn to_json<T: FreeForm>(value: impl Serialize) -> T {
    serde_json::to_value(value).expect("a free-form field was given a value that is not JSON").into()
}

/// An `Option` is `Serialize` too, so this rule comes first, and keeps `None` from becoming `null`.
pub struct OptionalJson;

impl<T: FreeForm, V: Serialize> Rule<Option<T>, Option<V>, ()> for OptionalJson {
    fn convert(value: Option<V>) -> Option<T> {
        value.map(to_json)
    }
}

impl<T: FreeForm, V: Serialize> Rule<Option<T>, &Option<V>, ()> for OptionalJson {
    fn convert(value: &Option<V>) -> Option<T> {
        value.as_ref().map(to_json)
    }
}

impl<V: Serialize> Rule<Value, V, ()> for Scalars {
    fn convert(value: V) -> Value {
        to_json(value)
    }
}

#[diagnostic::do_not_recommend]
impl List<Vec<Value>> for Value {
    fn open(&mut self, room: usize) -> Opened<'_, Vec<Value>> {
        *self = Self::Array(Vec::with_capacity(room));
        Opened(self.as_array_mut().expect("it has just become a list"))
    }
}

#[diagnostic::do_not_recommend]
impl Map<serde_json::Map<String, Value>> for Value {
    fn open(&mut self, _: usize) -> Opened<'_, serde_json::Map<String, Value>> {
        *self = Self::Object(serde_json::Map::new());
        Opened(self.as_object_mut().expect("it has just become a map"))
    }
}

macro_rules! free_form {
    ($($ty:ty),*) => {$(
        impl FreeForm for $ty {}

        impl<Given: QuotedKeys> Requires<Given, ()> for $ty {
            fn complete(&mut self) {
                *self = Value::Object(serde_json::Map::new()).into();
            }
        }

        impl FreeFormField for $ty {
            fn null() -> Self {
                Value::Null.into()
            }
        }

        impl NullItem<$ty> for $ty {
            fn null() -> Option<Self> {
                Some(Value::Null.into())
            }
        }
    )*};
}

macro_rules! wrappers {
    (@open $ty:ty: $($sort:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C> $sort<C> for $ty
        where
            Value: $sort<C>,
        {
            fn open(&mut self, room: usize) -> Opened<'_, C> {
                $sort::open(&mut self.0, room)
            }
        }
    )*};
    ($($ty:ty),*) => {$(
        free_form!($ty);
        wrappers!(@open $ty: List Map);

        impl<V: Serialize> Scalar<V> for $ty {
            fn of(value: V) -> Self {
                to_json(value)
            }
        }
    )*};
}

free_form!(Value);
wrappers!(RawExtension, JSON, FieldsV1, CustomResourceSubresourceStatus);
