//! Every version of every kind of the catalogue, behind one type.
//!
//! A crate that uses a generated type compiles its machine code. All tests of the whole catalogue
//! go through this table, so that this happens once.

use std::any::TypeId;

use crds::k8s_openapi::NamespaceResourceScope;
use crds::k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use crds::serde::Serialize;
use crds::serde::de::DeserializeOwned;
use crds::{ConditionUpdate, CustomResource, ExtractError};
use kube::CustomResourceExt;
use kube::core::{ApiResource, ObjectList};
use serde_json::{Value, from_str};

/// Reads JSON text into a generated type, and gives the JSON that the result writes.
pub type Passage = fn(&str) -> serde_json::Result<Value>;

/// One version of one kind.
pub struct Kind {
    /// Its feature and module.
    pub family: &'static str,
    /// Below the crate, such as `gateway::v1::ListenerSet`.
    pub path: String,
    /// Its names, as kube sees them.
    pub names: ApiResource,
    /// Its scope, as kube sees it.
    pub is_namespaced: bool,
    /// Its definition, as kube sees it: with this version first.
    pub crd: fn() -> CustomResourceDefinition,
    /// Whether an untyped object is one of these.
    pub is_instance: fn(&Value) -> bool,
    /// Through the Resource.
    pub resource: Passage,
    /// Through the Patch.
    pub patch: Passage,
    /// Through the List.
    pub list: Passage,
    /// Into kube's list, and from that to the List.
    pub list_from_kube: Passage,
    /// Into the Resource, and from that to the Patch.
    pub patch_from_resource: Passage,
    /// What a field manager applied to a stored object.
    pub extract: fn(&str, &str) -> Result<Value, ExtractError>,
    /// The JSON of its `Default`.
    pub blank: fn() -> Value,
    /// The Patch that reports a condition of a stored object, or a null if the kind has no `with_condition`.
    pub with_condition: WithCondition,
    /// What `crds::has_condition` says of a stored object and a type.
    pub has_condition: fn(&str, &str) -> bool,
    /// Whether it has `apply_status`.
    pub has_status_subresource: bool,
    /// Whether a typed apply of its status first reads the other managers' reports.
    pub shares_status: bool,
}

type WithCondition = fn(&str, ConditionUpdate) -> Value;

/// A Patch's own method wins over this one.
trait WithoutConditions: Sized {
    fn with_condition<K>(self, _: &K, _: ConditionUpdate) -> Value {
        Value::Null
    }
}

impl<P> WithoutConditions for P {}

impl Kind {
    fn of<K>(family: &'static str, path: String, is_instance: fn(&Value) -> bool, with_condition: WithCondition) -> Self
    where
        K: CustomResource<List: From<ObjectList<K>>> + CustomResourceExt,
    {
        Self {
            family,
            path,
            names: K::api_resource(),
            is_namespaced: TypeId::of::<K::Scope>() == TypeId::of::<NamespaceResourceScope>(),
            crd: <K as CustomResourceExt>::crd,
            is_instance,
            resource: through::<K>,
            patch: through::<K::Patch>,
            list: through::<K::List>,
            list_from_kube: |text| written(&K::List::from(from_str::<ObjectList<K>>(text)?)),
            patch_from_resource: |text| written(&K::Patch::from(from_str::<K>(text)?)),
            extract: |text, manager| Ok(written(&from_str::<K>(text).unwrap().extract(manager)?).unwrap()),
            blank: || written(&K::default()).unwrap(),
            with_condition,
            has_condition: |text, r#type| crds::has_condition(r#type)(Some(&from_str::<K>(text).unwrap())),
            has_status_subresource: K::HAS_STATUS_SUBRESOURCE,
            shares_status: K::SHARES_STATUS,
        }
    }

    /// The `openAPIV3Schema` of this version.
    pub fn schema(&self) -> Value {
        let version = (self.crd)().spec.versions.swap_remove(0);
        assert_eq!(version.name, self.names.version);
        serde_json::to_value(version.schema.unwrap().open_api_v3_schema).unwrap()
    }
}

fn through<T: DeserializeOwned + Serialize>(text: &str) -> serde_json::Result<Value> {
    written(&from_str::<T>(text)?)
}

pub(crate) fn written(value: &impl Serialize) -> serde_json::Result<Value> {
    from_str(&serde_json::to_string(value)?)
}

/// Every kind, family by family.
#[allow(deprecated, clippy::vec_init_then_push)]
pub fn kinds() -> Vec<Kind> {
    let mut kinds = Vec::new();
    macro_rules! push {
        ($family:ident, $version:ident, $kind:ident, $resource:ty, $list:ty, $patch:ty) => {
            assert_eq!(<$list>::KIND, concat!(stringify!($kind), "List"));
            assert_eq!(<$patch>::KIND, stringify!($kind));
            let path = stringify!($resource).replace(' ', "").replace("$crate::", "");
            kinds.push(Kind::of::<$resource>(stringify!($family), path, <$resource>::is_instance, |text, update| {
                written(&<$patch>::default().with_condition(&from_str::<$resource>(text).unwrap(), update)).unwrap()
            }));
        };
    }
    crds_types::for_each_kind!(push);
    kinds
}
