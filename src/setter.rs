//! Bodies of setters and constructors: one call type-checks faster than an iterator chain.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

/// Collects a list.
pub fn list<T>(items: impl IntoIterator<Item = impl Into<T>>) -> Vec<T> {
    items.into_iter().map(Into::into).collect()
}

/// Collects a map.
pub fn map<T>(entries: impl IntoIterator<Item = (impl Into<String>, impl Into<T>)>) -> BTreeMap<String, T> {
    // `collect` would compile a whole sort for each type of value.
    let mut map = BTreeMap::new();
    for (key, value) in entries {
        map.insert(key.into(), value.into());
    }
    map
}

/// Metadata with only a name.
pub fn named(name: String) -> ObjectMeta {
    ObjectMeta { name: Some(name), ..ObjectMeta::default() }
}

/// The setters of this crate's own structs. `into` wraps the value in `Some` where the field is optional.
macro_rules! setters {
    ($name:ident { $($method:ident($field:ident $key:literal: $argument:ty) => $value:expr,)* }) => {
        impl $name {$(
            #[doc = concat!("Sets `", $key, "`.")]
            pub fn $method(mut self, $field: $argument) -> Self {
                self.$field = $value.into();
                // As in a generated setter, a value that was kept for an optional field stays.
                let table = crate::walk::Struct::parts(&self).0;
                if table.required().any(|index| table.keys[index] == $key) {
                    self.unknown_fields.forget($key);
                }
                self
            }
        )*}
    };
}

pub(crate) use setters;
