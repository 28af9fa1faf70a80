use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

type RoundTrip = fn(&str) -> serde_json::Result<Value>;

/// One version of one kind, with its types erased.
pub struct Kind {
    pub family: &'static str,
    /// Below the crate, such as `gateway::v1::ListenerSet`.
    pub path: &'static str,
    pub schema: Value,
    pub is_instance: fn(&Value) -> bool,
    pub resource: RoundTrip,
    pub patch: RoundTrip,
}

fn round_trip<T: DeserializeOwned + Serialize>(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(&serde_json::to_string(&serde_json::from_str::<T>(text)?)?)
}

fn schema(crd: &impl Serialize, version: &str) -> Value {
    let mut crd = serde_json::to_value(crd).unwrap();
    let mut versions = crd["spec"]["versions"].as_array_mut().unwrap().iter_mut();
    versions.find(|entry| entry["name"] == version).unwrap()["schema"]["openAPIV3Schema"].take()
}

/// Every kind, family by family.
#[allow(deprecated, clippy::vec_init_then_push)]
pub fn all() -> Vec<Kind> {
    let mut kinds = Vec::new();
    macro_rules! push {
        ($family:ident, $version:ident, $kind:ident, $resource:ty, $list:ty, $patch:ty) => {
            assert_eq!(<$list>::KIND, concat!(stringify!($kind), "List"));
            assert_eq!(<$patch>::KIND, stringify!($kind));
            kinds.push(Kind {
                family: stringify!($family),
                path: concat!(stringify!($family), "::", stringify!($version), "::", stringify!($kind)),
                schema: schema(&<$resource>::crd(), stringify!($version)),
                is_instance: <$resource>::is_instance,
                resource: round_trip::<$resource>,
                patch: round_trip::<$patch>,
            });
        };
    }
    crds_types::for_each_kind!(push);
    kinds
}
